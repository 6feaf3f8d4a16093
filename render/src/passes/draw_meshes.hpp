#pragma once

#include "gpu/scene_resources.hpp"

namespace burnish {

/// Which draw groups a pass draws, and with what depth, blend and cull state.
enum class RasterState : std::uint8_t {
    COLOR,          ///< Every draw group, with its own state.
    UNTRACED,       ///< As COLOR, for the groups that are rasterised over a path-traced picture.
    TRACED_DEPTH,   ///< A depth pre-pass of the path-traced groups, which occlude the UNTRACED ones.
    UNDEFERRED,     ///< As COLOR, for the groups that are not deferrable.
    DEFERRED_DEPTH, ///< A depth pre-pass of the deferred groups, which occlude the UNDEFERRED ones.
    AOVS,           ///< Without shadow catchers and shells. From here on, blended surfaces count as solid.
    SHADOW,         ///< For shadow maps: no face culling, and the usual depth test for every group.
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
