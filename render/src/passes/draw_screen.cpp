#include "passes/draw_screen.hpp"

namespace burnish {

void draw_screen(const Resources& resources, GLuint program, int view_count, ScreenState state) {
    const Gl& gl = resources.gl;
    gl.UseProgram(program);
    const bool writes_depth = state >= ScreenState::REPLACE_WITH_DEPTH;
    gl.set_enabled(GL_DEPTH_TEST, writes_depth || state == ScreenState::WHERE_EMPTY);
    gl.DepthFunc(writes_depth ? GL_ALWAYS : GL_GEQUAL);
    gl.DepthMask(writes_depth ? GL_TRUE : GL_FALSE);
    gl.Disable(GL_CULL_FACE);
    gl.set_enabled(GL_BLEND, state == ScreenState::BLEND_WITH_DEPTH);
    gl.BlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    resources.geometry.bind_nothing();
    gl.DrawArraysInstanced(GL_TRIANGLES, 0, 3, view_count);
}

void clear_targets(const Gl& gl, const glm::vec4& color) {
    gl.DepthMask(GL_TRUE);
    gl.ClearColor(color.r, color.g, color.b, color.a);
    gl.ClearDepth(0);
    gl.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

GLuint bind_samplers(const Gl& gl, Targets& targets, const std::vector<Resource>& inputs, GLuint first) {
    for (const Resource input : inputs) {
        gl.BindSampler(first, 0);
        gl.BindTextureUnit(first++, targets.texture(input).name());
    }
    return first;
}

void set_frame_uniforms(const Resources& resources, const detail::FrameUniforms& uniforms) {
    const bool has_lenses =
        uniforms.lenses.front().model != 0; // They are most of the block, and few frames have any.
    resources.frame_block.write(
        0, std::as_bytes(std::span(&uniforms, 1))
               .first(has_lenses ? sizeof uniforms : offsetof(detail::FrameUniforms, lenses)));
}

} // namespace burnish
