#pragma once

#include "gpu/mirrored_buffer.hpp"
#include "gpu/resources.hpp"
#include "scene/extractor.hpp"

#include <span>
#include <unordered_map>
#include <vector>

namespace burnish {

/// One flat scene's rows on the GPU, and the OpenGL objects that its draw groups and primitives stand for.
class GpuScene {
public:
    struct PackedMaps {
        std::vector<SampledImage> images;
        RowTable table;
    };
    struct GroupBinding {
        std::vector<GLuint> textures;
        std::vector<GLuint> samplers;
        std::shared_ptr<const PackedMaps> packed; ///< The images for which no sampler is left, if any.
        Version version = 0;
    };
    /// What an indirect command needs of a primitive. These lie together, since each frame reads thousands.
    struct Placement {
        std::uint32_t element_count = 0;
        std::uint32_t first_element = 0;
        std::int32_t base_vertex = -1; ///< Negative for a mesh without indices.
        std::uint32_t triangles = 0;
        std::uint32_t multi_draw = 0; ///< Equal for the primitives that share their draw group and buffers.
    };

    /// Uploads the rows, meshes and images that have changed. If it throws, the next call does the rest.
    void upload(Extractor& extractor, Resources& resources);

    /// Looks up where the meshes lie now. It follows all the uploads of a call, which may move them.
    void place_primitives(const FlatScene& scene, const Geometry& geometry);
    /// Whether `upload` has any mesh or texture to look at.
    bool has_new_bindings(const FlatScene& scene) const {
        return bindings_version_ != scene.bindings_version;
    }

    /// One for each draw group, and null for one that the pass never draws. Compiles those that are new.
    std::span<const Program> programs(const FlatScene& scene, const PassKey& pass, Resources& resources);

    const GroupBinding& group(Slot slot) const { return groups_[slot]; }
    const MeshBinding& primitive(Slot slot) const { return primitives_[slot]; }
    const Placement& placement(Slot slot) const { return placements_[slot]; }
    GLuint rows() const { return rows_.texture(); }
    /// The version of the last render to a texture that may shape one of the scene's shadows.
    Version rendered_casters_version() const { return rendered_casters_version_; }

private:
    void bind_groups(const FlatScene& scene, Resources& resources);
    GroupBinding bind_group(const DrawGroup& group, Resources& resources);
    std::shared_ptr<const PackedMaps> pack(Gl& gl, std::span<const SampledImage> images);
    void bind_primitives(const FlatScene& scene, Geometry& geometry);

    RowTable rows_;
    std::vector<GroupBinding> groups_;
    std::vector<MeshBinding> primitives_;
    std::vector<Version> primitive_versions_;
    std::vector<Placement> placements_;
    std::pair<Version, Version> placed_versions_; ///< The bindings and geometry versions of `placements_`.
    std::vector<std::weak_ptr<const PackedMaps>> packs_;
    std::unordered_map<PassKey, std::vector<Program>, HashBytes> programs_;
    Version bindings_version_ = 0;
    Version rendered_version_ = 0;
    Version rendered_casters_version_ = 0;
};

} // namespace burnish
