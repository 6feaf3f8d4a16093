/// The steps that every pass is made of.
#pragma once

#include "passes/shot.hpp"

#include <span>

namespace burnish {

/// Sets the state that no pass changes, and uploads the views.
void begin_take(Resources& resources, const Take& take);

void set_frame_uniforms(Resources& resources, const detail::FrameUniforms& uniforms);

/// Lists and uploads the shot's draws, and sets `uniforms` with what every pass needs filled in.
void begin_shot(Resources& resources, const Take& take, const Shot& shot, detail::FrameUniforms uniforms);

/// NEVER draws blended surfaces as if they were solid.
enum class Blending : std::uint8_t { AS_BATCH, NEVER };

/// Issues draw calls with the depth, culling and blending of their batches.
void draw_meshes(Resources& resources, SceneCache& scene, std::span<const Draw> draws,
                 std::span<const GLuint> programs, Blending blending = Blending::AS_BATCH);

/// Covers `view_count` layers, from the frame's first view on. With `behind`, only where nothing is drawn.
void draw_screen(Resources& resources, GLuint program, int view_count, bool behind);

} // namespace burnish
