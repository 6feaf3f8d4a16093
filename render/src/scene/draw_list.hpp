#pragma once

#include "scene/depth_sorter.hpp"
#include "scene/flat_scene.hpp"
#include "scene/view.hpp"

#include <map>
#include <span>
#include <vector>

namespace burnish {

/// A node's row, and the view that it is drawn in.
using InstanceAttribute = glm::uvec2;

struct Draw {
    std::uint32_t group;
    bool mirrored;
    CullMode cull;
    std::uint32_t first_instance = 0;
    std::uint32_t instance_count = 0;
};

/// Culls, sorts and groups one scene for some views. The order depends on the scene and the view alone,
/// never on earlier frames, so surfaces that tie in depth always come out the same way.
class DrawList {
public:
    explicit DrawList(bool casters_only = false) : casters_only_(casters_only) {}

    /// The views are numbered from `first_view`.
    void update(const FlatScene& scene, std::span<const View> views, std::uint32_t first_view);

    /// Glass comes last.
    const std::vector<Draw>& opaque() const { return opaque_; }
    /// Back to front.
    const std::vector<Draw>& blended() const { return blended_; }
    TrackedArray<InstanceAttribute>& instances() { return instances_; }

private:
    void regroup(const FlatScene& scene);
    const std::vector<std::uint32_t>& opaque_order(const FlatScene& scene, const View& view);
    void list_opaque(const FlatScene& scene);
    void list_blended(const FlatScene& scene, std::uint32_t view);
    void append(std::vector<Draw>& draws, const Instance& drawable, CullMode cull, std::uint32_t view);

    bool casters_only_;
    std::uint64_t version_ = 0;
    std::uint64_t grouping_version_ = 0;
    std::vector<View> views_;
    std::uint32_t first_view_ = 0;

    std::vector<std::uint32_t> opaque_drawables_; ///< Those of one draw call lie together, in a run.
    std::vector<std::uint32_t> run_ends_;
    std::vector<std::uint32_t> blended_drawables_;
    std::map<int, std::vector<std::uint32_t>> orders_; ///< `opaque_drawables_`, for each rough direction.

    DepthSorter sorter_;

    std::vector<Draw> opaque_;
    std::vector<Draw> blended_;
    std::vector<InstanceAttribute> listed_;
    TrackedArray<InstanceAttribute> instances_;
};

} // namespace burnish
