#pragma once
/// The steps that every pass is made of.

#include "passes/view_batch.hpp"

namespace burnish {

/// Sets the state that no pass changes, and uploads the views.
void begin_batch(Resources& resources, const ViewBatch& batch);
/// Between two long steps. It waits for the device, so that a render which is cancelled leaves no queue
/// behind.
void finish_step(const Gl& gl, const ViewBatch& batch);
void set_views(Resources& resources, std::span<const View> views);
void set_frame_uniforms(Resources& resources, const detail::FrameUniforms& uniforms);

/// Lists and uploads the scene's draws, and sets `uniforms` with what every pass needs filled in.
void begin_scene(Resources& resources, const ViewBatch& batch, const SceneViews& scene_views,
                 detail::FrameUniforms uniforms);

/// For a pass that shades: its key, and its lights, shadows and environment.
PassKey lit_pass_key(const ViewBatch& batch, const SceneViews& scene_views, PassKind kind);
detail::FrameUniforms bind_lights(Resources& resources, const SceneViews& scene_views);

/// Colours to `color`, and depth to the far plane.
void clear_targets(const Gl& gl, const glm::vec4& color = glm::vec4(0));

/// Binds textures to the units from `first` on, and returns the next one.
GLuint bind_inputs(const Gl& gl, Targets& targets, const std::vector<Attachment>& attachments,
                   GLuint first = detail::unit::first_map);

/// All but the first draw blended surfaces as if they were solid.
enum class RasterState : std::uint8_t {
    COLOR,      ///< With the depth, culling and blending of their groups.
    AOVS,       ///< Without shadow catchers.
    SURFACES,   ///< With them.
    SHADOW,     ///< Both sides.
    BACK_FACES, ///< The faces that look away from the view, as if they were the front ones.
};

void draw_meshes(Resources& resources, SceneCache& scene, const GpuDrawList& list,
                 std::span<const Draw> draws, std::span<const Program> programs, RasterState state);

/// Draws the scene's casters for a view that is not one of the batch's, and which replaces those.
void draw_from(Resources& resources, const ViewBatch& batch, const SceneViews& scene_views, const View& view,
               detail::FrameUniforms uniforms, std::span<const Program> programs, RasterState state);

enum class ScreenState : std::uint8_t {
    ALL,
    WHERE_EMPTY,
    ADDED,
    WITH_DEPTH,      ///< All, and the shader's depth too.
    OVER_WITH_DEPTH, ///< The same, blended by straight alpha.
};

/// Covers `view_count` layers, from the frame's first view on.
void draw_screen(Resources& resources, GLuint program, int view_count, ScreenState state);
/// The same with a compute shader, which stores to `image`.
void compute_screen(const Gl& gl, GLuint program, GLuint image, Size size, int view_count);

} // namespace burnish
