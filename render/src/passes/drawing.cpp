#include "passes/drawing.hpp"

#include <array>

namespace burnish {
namespace {

/// Depth is reversed, so nearer is greater.
GLenum depth_function(DepthTest test) {
    constexpr std::array<GLenum, enum_count<DepthTest>> functions{
        GL_NEVER, GL_GREATER, GL_EQUAL, GL_GEQUAL, GL_LESS, GL_NOTEQUAL, GL_LEQUAL, GL_ALWAYS};
    return functions.at(index_of(test));
}

/// Colours are premultiplied. Target 0 counts the coverage of lit surfaces, and target 1 that of unlit ones.
void set_blending(const Gl& gl, const SurfaceKey& key) {
    gl.set_enabled(GL_BLEND, is_blended(key.transparency));
    if (!is_blended(key.transparency)) {
        return;
    }
    if (key.transparency == TransparencyMode::ADDITIVE) {
        gl.BlendFuncSeparate(GL_ONE, GL_ONE, GL_ZERO, GL_ONE);
        return;
    }
    const GLuint own_target = key.shading_model == ShadingModel::UNLIT ? 1 : 0;
    for (const GLuint target : {0U, 1U}) {
        gl.BlendFuncSeparatei(target, GL_ONE, GL_ONE_MINUS_SRC_ALPHA, target == own_target ? GL_ONE : GL_ZERO,
                              GL_ONE_MINUS_SRC_ALPHA);
    }
}

void set_batch_state(Resources& resources, const Batch& batch, const GpuScene::BatchBinding& binding,
                     GLuint instances) {
    const Gl& gl = resources.gl;
    gl.DepthFunc(depth_function(batch.depth_test));

    if (!binding.textures.empty()) {
        const auto count = static_cast<GLsizei>(binding.textures.size());
        gl.BindTextures(detail::unit::first_map, count, binding.textures.data());
        gl.BindSamplers(detail::unit::first_map, count, binding.samplers.data());
    }
    resources.geometry.bind(binding.mesh, instances);
}

void issue(Gl& gl, const MeshData& mesh, const Draw& draw) {
    const auto mode = static_cast<GLenum>(mesh.mode);
    const auto elements = static_cast<GLsizei>(mesh.element_count());
    const auto instances = static_cast<GLsizei>(draw.instance_count);
    if (mesh.indices) {
        gl.DrawElementsInstancedBaseInstance(mode, elements, GL_UNSIGNED_INT, nullptr, instances,
                                             draw.first_instance);
    } else {
        gl.DrawArraysInstancedBaseInstance(mode, 0, elements, instances, draw.first_instance);
    }
    ++gl.stats.draw_calls;
    gl.stats.triangles += mesh.triangle_count() * draw.instance_count;
}

} // namespace

void begin_take(Resources& resources, const Take& take) {
    const Gl& gl = resources.gl;
    gl.ClipControl(GL_UPPER_LEFT,
                   GL_ZERO_TO_ONE); // Row 0 is then the top one, and reading back needs no flip.
    gl.Disable(GL_DITHER);
    gl.BindBufferBase(GL_UNIFORM_BUFFER, detail::block::frame, resources.frame_block.name());
    gl.BindBufferBase(GL_UNIFORM_BUFFER, detail::block::views, resources.view_block.name());
    gl.BindTextureUnit(detail::unit::brdf_table, resources.environments.brdf_table());
    resources.view_block.write(0, std::as_bytes(std::span(take.views)));
}

void set_frame_uniforms(Resources& resources, const detail::FrameUniforms& uniforms) {
    resources.frame_block.write(0, std::as_bytes(std::span(&uniforms, 1)));
}

void begin_shot(Resources& resources, const Take& take, const Shot& shot, detail::FrameUniforms uniforms) {
    uniforms.time = take.time;
    uniforms.first_view = shot.first_view;
    uniforms.pixel_size = 2.0f / glm::vec2(take.shape.size.width, take.shape.size.height);
    set_frame_uniforms(resources, uniforms);
    SceneCache& scene = *shot.scene;
    scene.draws.update(scene.flat(), take.views_of(shot), shot.first_view);
    scene.gpu.upload(scene.draws.instances(), resources.gl);
}

void draw_meshes(Resources& resources, SceneCache& scene, std::span<const Draw> draws,
                 std::span<const GLuint> programs, Blending blending) {
    Gl& gl = resources.gl;
    gl.Enable(GL_DEPTH_TEST);
    gl.BindTextureUnit(detail::unit::rows, scene.gpu.rows());
    const Batch* current = nullptr;
    for (const Draw& draw : draws) {
        const Batch& batch = scene.flat().batches[draw.batch];
        if (batch.mesh->element_count() == 0) {
            continue;
        }
        if (std::exchange(current, &batch) != &batch) {
            gl.UseProgram(programs[draw.batch]);
            set_batch_state(resources, batch, scene.gpu.binding(draw.batch), scene.gpu.instances());
            const bool as_solid = blending == Blending::NEVER && is_blended(batch.key.transparency);
            gl.DepthMask(batch.writes_depth || as_solid ? GL_TRUE : GL_FALSE);
            set_blending(gl, as_solid ? SurfaceKey() : batch.key);
        }
        gl.set_enabled(GL_CULL_FACE, draw.cull != CullMode::NONE);
        gl.CullFace(draw.cull == CullMode::FRONT ? GL_FRONT : GL_BACK);
        gl.FrontFace(draw.mirrored ? GL_CW : GL_CCW);
        issue(gl, *batch.mesh, draw);
    }
}

void draw_screen(Resources& resources, GLuint program, int view_count, bool behind) {
    const Gl& gl = resources.gl;
    gl.UseProgram(program);
    gl.set_enabled(GL_DEPTH_TEST, behind);
    gl.DepthFunc(GL_GEQUAL);
    gl.DepthMask(GL_FALSE);
    gl.Disable(GL_CULL_FACE);
    gl.Disable(GL_BLEND);
    resources.geometry.bind_nothing();
    gl.DrawArraysInstanced(GL_TRIANGLES, 0, 3, view_count);
}

} // namespace burnish
