#pragma once

#include "gpu/resources.hpp"

namespace burnish {

/// The depth and blend state of a full-screen triangle.
enum class ScreenState : std::uint8_t {
    REPLACE,
    WHERE_EMPTY,        ///< Only where the depth is still that of the far plane.
    REPLACE_WITH_DEPTH, ///< The shader's depth is written too.
    BLEND_WITH_DEPTH,   ///< By straight alpha, and the shader's depth is written too.
};

/// Covers `view_count` layers of the bound targets, from the frame's first view on.
void draw_screen(const Resources& resources, GLuint program, int view_count, ScreenState state);

/// Clears the bound colour targets to `color`, and depth to the far plane.
void clear_targets(const Gl& gl, const glm::vec4& color = glm::vec4(0));

/// Binds targets to the texture units from `first` on, and returns the next one.
GLuint bind_samplers(const Gl& gl, Targets& targets, const std::vector<Resource>& inputs,
                     GLuint first = detail::unit::first_map);

void set_frame_uniforms(const Resources& resources, const detail::FrameUniforms& uniforms);

} // namespace burnish
