/// One function for each type of pass. When it is called, the render targets among its inputs and outputs are
/// bound. It reads the scenes and never writes to them, and sets all other state that it needs.
#pragma once

#include "gpu/scene_resources.hpp"
#include "passes/draw_meshes.hpp"
#include "passes/draw_screen.hpp"

namespace burnish {

struct PassPrograms {
    GLuint screen = 0;
    std::vector<std::span<const Program>>
        scenes{}; ///< For each of the batch's scenes, one for each draw group.
};

struct PassContext {
    Resources& resources;
    const ViewBatch& batch;
    const FramePlan& plan;
    const Pass& pass;
    const PassPrograms& programs;
    Targets& targets;
};

// scene_passes.cpp
void cull_pass(const PassContext& context);
void opaque_pass(const PassContext& context);
void sky_pass(const PassContext& context);
void transparent_pass(const PassContext& context);
void aov_pass(const PassContext& context, RasterState state = RasterState::AOVS);

// light_passes.cpp
void light_pass(const PassContext& context);
void shadow_pass(const PassContext& context);

// screen_passes.cpp
void clear_pass(const PassContext& context);
void import_depth_pass(const PassContext& context);
void scene_color_pass(const PassContext& context);
void scene_depth_pass(const PassContext& context);
void resolve_pass(const PassContext& context);

/// What all the shaders of a batch share.
detail::FrameUniforms batch_uniforms(const ViewBatch& batch, const FramePlan& plan);
/// Binds a scene's environment, light table and shadow maps, and adds their values to `uniforms`.
detail::FrameUniforms bind_lighting(Resources& resources, const SceneViews& views,
                                    detail::FrameUniforms uniforms);
/// Draws a scene's casters into the bound targets, for a view that is not one of the batch's.
void draw_casters(Resources& resources, const SceneViews& views, const View& view,
                  std::span<const Program> programs, RasterState state);

inline SampledImage sky_image(const Sky& sky) { return {sky.image, {}, {.wrap_v = Wrap::CLAMP}}; }
inline bool resolves_in_compute(const ViewBatch& batch, const DeviceProfile& profile) {
    return profile.resolves_in_compute && batch.passes == 0;
}

} // namespace burnish
