#pragma once

#include <burnish/render/renderer.hpp>

namespace burnish {

/// A shadow catcher under a subject, whose shadow fades out around the subject and before the picture's edge.
class Ground {
public:
    /// It lies below all that `outline` holds.
    explicit Ground(const Node& outline);

    /// Finds the contact shadow of the subject as it is now. The best quality traces its own.
    void bake_shadow(Renderer& renderer, const Node& subject, const RenderOptions& options);
    /// A copy of the subject, standing on the ground.
    std::shared_ptr<Node> under(const Node& subject, const Camera& camera, Size size) const;

private:
    float fade_around_subject(const glm::vec3& place) const;

    glm::dvec3 middle_{0};
    glm::vec3 half_size_{0};            ///< Of the subject.
    float spread_ = 0;                  ///< How far past the subject the shadow reaches.
    MeshData grid_;                     ///< Relative to the middle.
    std::vector<float> sky_visibility_; ///< For each vertex.
};

} // namespace burnish
