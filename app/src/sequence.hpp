#pragma once

#include <burnish/app/picture.hpp>

namespace burnish {

/// A run of frames, in which the model may play its animation while the camera goes round it.
class Sequence {
public:
    /// Poses `model`, which is null if the node may not be changed.
    Sequence(const Node& node, Model* model, const PictureOptions& options);

    float fps() const;
    /// Whether the pose changes from frame to frame.
    bool plays() const { return playing_ != nullptr; }
    /// The last frame stops one step short of the end, so that the sequence loops.
    void pose(int frame) const;
    /// The subject's bounds over the whole sequence, relative to `origin`.
    Bounds bounds(const glm::dvec3& origin) const;
    /// Proxy geometry that bounds the subject over the whole sequence, for the camera to frame.
    std::shared_ptr<Node> outline();
    /// How far the turntable has gone, in degrees.
    float angle(int frame) const { return options_.turntable > 0 ? 360 * part_at(frame) : 0; }
    /// Moves a camera round the axis that `outline` has found.
    void turn(Camera& camera, int frame) const;
    /// The viewpoint of one of `views`, from which the sphere that `outline` has found fits the picture.
    Viewpoint on_sphere(Viewpoint viewpoint, Size size, int frame) const;

private:
    float part_at(int frame) const { return static_cast<float>(frame) / static_cast<float>(count_); }
    void for_each_pose(const std::function<void()>& visit) const;
    double bounding_radius() const;
    std::vector<glm::vec3> lathe(const Bounds& box) const;

    const Node& node_;
    const PictureOptions& options_;
    int count_;
    Model* playing_ = nullptr;
    float duration_ = 0;
    glm::dvec3 origin_{0}; ///< Of the outline and the axis.
    glm::vec3 axis_{0};
    double radius_ = 0; ///< Of the bounding sphere about `axis_`, for `views`.
};

} // namespace burnish
