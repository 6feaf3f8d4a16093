#pragma once

#include "gpu/scene_resources.hpp"

namespace burnish {

/// The depth, blend and cull state of a pass. All but the first draw blended surfaces as if they were solid.
enum class RasterState : std::uint8_t {
    COLOR,      ///< As each draw group has it.
    AOVS,       ///< Without shadow catchers and shells.
    SURFACES,   ///< Without shells.
    SHADOW,     ///< Both sides, and the nearest wins.
    BACK_FACES, ///< The faces that look away from the view, as if they were the front ones.
};

struct MeshDraws {
    const FlatScene& scene;
    const GpuScene& gpu;
    const GpuDrawList& list;
    std::span<const Program> programs; ///< For each draw group.
    RasterState state;
    DrawPhase first_phase = DrawPhase::OPAQUE;
    DrawPhase last_phase = DrawPhase::BLENDED;
};

/// Submits those phases of a draw list to the bound targets.
void draw_meshes(Resources& resources, const MeshDraws& draws);

} // namespace burnish
