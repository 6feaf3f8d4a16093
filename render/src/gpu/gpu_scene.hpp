#pragma once

#include "gpu/resources.hpp"
#include "scene/draw_list.hpp"
#include "scene/flat_scene.hpp"

#include <span>
#include <unordered_map>
#include <vector>

namespace burnish {

/// Rows for shaders to read.
class RowTable {
public:
    /// Sends those that have changed.
    void upload(Gl& gl, TrackedArray<detail::Row>& rows);
    GLuint texture() const { return texture_.name(); }

private:
    GlBuffer buffer_;
    GlObject texture_;
};

/// A draw list with its instances on the GPU.
struct GpuDrawList {
    DrawList draws;
    GlBuffer instances{};

    void update(Gl& gl, const FlatScene& scene, std::span<const View> views, std::uint32_t first_view);
};

/// One flat scene's buffers, and the OpenGL names that its groups stand for.
class GpuScene {
public:
    struct PackedMaps {
        std::vector<SampledImage> images;
        RowTable table;
    };
    struct GroupBinding {
        MeshBinding mesh;
        std::vector<GLuint> textures;
        std::vector<GLuint> samplers;
        std::shared_ptr<const PackedMaps> packed; ///< The images for which no sampler is left, if any.
    };

    /// Uploads the rows, meshes and images that have changed.
    void upload(FlatScene& scene, Resources& resources);

    /// One for each group. Compiles those that are new.
    std::span<const Program> programs(const FlatScene& scene, const PassKey& pass, Resources& resources);

    const GroupBinding& binding(std::uint32_t group) const { return bindings_[group]; }
    GLuint rows() const { return rows_.texture(); }

private:
    void bind_groups(const FlatScene& scene, Resources& resources);

    RowTable rows_;
    std::uint64_t textures_version_ = 0;
    std::uint64_t groups_version_ = 0;
    std::vector<GroupBinding> bindings_;
    bool has_uv_aov_ = false; ///< UVs that no map reads are uploaded only once the `uv` output is asked for.
    std::unordered_map<PassKey, std::vector<Program>, HashBytes> programs_;
};

} // namespace burnish
