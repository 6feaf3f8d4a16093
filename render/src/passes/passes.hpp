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
void depth_pass(const PassContext& context);
void aov_pass(const PassContext& context);

// layer_passes.cpp
void solid_depth_pass(const PassContext& context);
void peel_pass(const PassContext& context);
void transparent_pass(const PassContext& context);

// light_passes.cpp
void light_pass(const PassContext& context);
void shadow_pass(const PassContext& context);

// screen_passes.cpp
void clear_pass(const PassContext& context);
void import_depth_pass(const PassContext& context);
void scene_color_pass(const PassContext& context);
/// For a pass that only runs its full-screen shader.
void screen_pass(const PassContext& context);
void resolve_pass(const PassContext& context);

// deferred/deferred_passes.cpp
/// Brings the scene's instances up to date, and compiles what the pass needs.
void prepare_deferred(Resources& resources, const ViewBatch& batch, const Pass& pass);
void stack_pass(const PassContext& context);
void deferred_pass(const PassContext& context);

// trace/trace_passes.cpp and trace/denoise_passes.cpp
/// Brings the scene's BVHs and emitters up to date, and compiles what tracing it needs.
void prepare_tracing(Resources& resources, const ViewBatch& batch);
void trace_pass(const PassContext& context);
void denoise_pass(const PassContext& context);
void composite_pass(const PassContext& context);

// trace/flow.cpp
void flow_pass(const PassContext& context);

/// Which of the visible instances a pass draws, and how.
struct VisibleDraws {
    RasterState state;
    DrawPhase first_phase = DrawPhase::OPAQUE;
    DrawPhase last_phase = first_phase;
    Peeling peeling = Peeling::NONE;
    bool has_nearer_layer = false; ///< Whether each of the two depths that bound a layer is bound.
    bool has_farther_layer = false;
    std::uint32_t targets_of_faces = 0; ///< As in `MeshDraws`.
};
void draw_visible(const PassContext& context, const VisibleDraws& draws);
/// The raster state that selects the surfaces whose colour this batch draws forward.
RasterState color_state(const ViewBatch& batch);

/// What the samples hold before anything is drawn.
glm::vec4 clear_color(const ViewBatch& batch, const FramePlan& plan);
/// The two halves of a pass's key: for lighting a scene, and for the AOVs among a pass's outputs.
PassKey color_key(Resources& resources, const ViewBatch& batch, const SceneViews& views);
PassKey aov_key(const ViewBatch& batch, const Pass& pass);
/// The frame uniforms that all the shaders of a batch share.
detail::FrameUniforms batch_uniforms(const ViewBatch& batch, const FramePlan& plan);
/// Binds the batch's background photograph, if it has one.
void bind_photo(Resources& resources, const ViewBatch& batch);
/// Binds a scene's light table, shadow maps and filtered environment, and adds their values to `uniforms`.
detail::FrameUniforms bind_lighting(Resources& resources, const SceneViews& views,
                                    detail::FrameUniforms uniforms, bool filters_sky = true);
/// The trace uniforms that all the shaders of a path-traced picture share.
detail::TraceUniforms picture_uniforms(const ViewBatch& batch);

inline SampledImage sky_image(const Sky& sky) { return {sky.image, {}, {.wrap_v = Wrap::CLAMP}}; }
/// Paths read the environment's own image. Only a blurred background and hooks read the filtered one.
inline bool needs_filtered_sky(const SceneViews& views) {
    return views.sky.blur > 0 || std::ranges::any_of(views.scene->groups, [](const DrawGroup& group) {
               return group.key.has_effects();
           });
}

} // namespace burnish
