#pragma once

#include "scene/draw_order.hpp"

namespace burnish {

/// What a vertex shader gets for each instance: the row of its node, and the view that it is drawn in.
using InstanceAttribute = glm::uvec2;

/// The three parts of a draw list, in the order in which they are drawn. The last two are see-through.
enum class DrawPhase : std::uint8_t { OPAQUE, LAYERED, OVERLAY };

/// Instances of one primitive that follow each other in the list.
struct DrawCommand {
    Slot primitive;
    std::uint32_t first_instance;
    std::uint32_t instance_count;
    DrawPhase phase;
    CullMode cull;
    bool mirrored;
};

/// What some views see of a scene, in order.
struct DrawList {
    std::vector<DrawCommand> commands;
    std::vector<InstanceAttribute> instances;
};

/// The views that a draw list is for.
struct CullViews {
    std::span<const View> views;
    std::uint32_t first_view = 0; ///< The number of the first in its batch.
    bool casters_only = false;
};

/// Frustum culling. It refills `list`, which keeps its memory.
void cull(const FlatScene& scene, DrawOrder& order, const CullViews& views, DrawList& list);

/// Joins the lists of different views. Each keeps its order, and those commands that can share a multi-draw
/// follow each other.
DrawList interleave(const FlatScene& scene, std::span<const DrawList> lists);

} // namespace burnish
