#pragma once

#include "gpu/resources.hpp"
#include "scene/draw_list.hpp"
#include "scene/flat_scene.hpp"

#include <span>
#include <unordered_map>
#include <vector>

namespace burnish {

/// One flat scene's buffers, and the OpenGL names that its batches stand for.
class GpuScene {
public:
    struct BatchBinding {
        MeshBinding mesh;
        std::vector<GLuint> textures;
        std::vector<GLuint> samplers;
    };

    /// Uploads the rows, meshes and images that have changed.
    void upload(FlatScene& scene, Resources& resources);
    void upload(TrackedArray<Instance>& instances, Gl& gl);

    /// One for each batch. Compiles those that are new.
    std::span<const GLuint> programs(const FlatScene& scene, const PassKey& pass, Resources& resources);

    const BatchBinding& binding(std::uint32_t batch) const { return bindings_[batch]; }
    GLuint rows() const { return rows_texture_.name(); }
    GLuint instances() const { return instances_.name(); }

private:
    void bind_batches(const FlatScene& scene, Resources& resources);

    GlBuffer rows_;
    GlObject rows_texture_;
    GlBuffer instances_;
    std::uint64_t batches_version_ = 0;
    std::vector<BatchBinding> bindings_;
    bool labels_uvs_ = false; ///< UVs that no map reads are uploaded only once the `uv` output is asked for.
    std::unordered_map<PassKey, std::vector<GLuint>, HashBytes> programs_;
};

} // namespace burnish
