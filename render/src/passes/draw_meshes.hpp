#pragma once

#include "gpu/scene_resources.hpp"

namespace burnish {

/// Which draw groups a pass draws, and with what depth, blend and cull state.
enum class RasterState : std::uint8_t {
    COLOR,          ///< All, as each has it.
    UNTRACED,       ///< The same, for those alone that no camera ray can meet.
    TRACED_DEPTH,   ///< The others, which hide those.
    UNDEFERRED,     ///< Those alone that are not deferrable.
    DEFERRED_DEPTH, ///< The others, which hide those.
    AOVS,           ///< Without shadow catchers and shells. From here on, blended surfaces count as solid.
    SHADOW,         ///< Both sides, and the nearest wins.
    CAPTURE,        ///< With the program that is in use, which transform feedback keeps from changing.
};

/// The two steps that draw see-through surfaces as if they were opaque, for their depth alone.
enum class Peeling : std::uint8_t { NONE, SOLID_PARTS, LAYER };

struct MeshDraws {
    const FlatScene& scene;
    const GpuScene& gpu;
    const GpuDrawList& list;
    std::span<const Program> programs; ///< For each draw group.
    RasterState state;
    DrawPhase first_phase = DrawPhase::OPAQUE;
    DrawPhase last_phase = DrawPhase::OVERLAY;
    GLuint rows = gpu.rows();
    Peeling peeling = Peeling::NONE;
    std::uint32_t targets_of_faces =
        0; ///< A bit for each colour target that edges leave as their faces wrote it.
};

void bind_textures(const Gl& gl, const GpuScene::GroupBinding& binding);

/// Submits those phases of a draw list to the bound targets.
void draw_meshes(Resources& resources, const MeshDraws& draws);

} // namespace burnish
