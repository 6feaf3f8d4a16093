#include "passes/drawing.hpp"

#include "passes/shadow_pass.hpp"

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

void set_pipeline(const Gl& gl, const DrawGroup& group, RasterState state) {
    const bool is_from_light = state >= RasterState::SHADOW;
    const bool as_solid =
        is_from_light || (state != RasterState::COLOR && is_blended(group.key.transparency));
    gl.DepthFunc(is_from_light ? GL_GEQUAL : depth_function(group.depth_test));
    gl.DepthMask(group.writes_depth || as_solid ? GL_TRUE : GL_FALSE);
    set_blending(gl, as_solid ? SurfaceKey() : group.key);
}

void set_sides(const Gl& gl, const Draw& draw, RasterState state) {
    const CullMode cull = state == RasterState::BACK_FACES ? CullMode::BACK : draw.cull;
    gl.set_enabled(GL_CULL_FACE, cull != CullMode::NONE && state != RasterState::SHADOW);
    gl.CullFace(cull == CullMode::FRONT ? GL_FRONT : GL_BACK);
    gl.FrontFace(draw.mirrored != (state == RasterState::BACK_FACES) ? GL_CW : GL_CCW);
}

void bind_group(Resources& resources, const GpuScene::GroupBinding& binding, GLuint instances) {
    const Gl& gl = resources.gl;

    if (!binding.textures.empty()) {
        const auto count = static_cast<GLsizei>(binding.textures.size());
        gl.BindTextures(detail::unit::first_map, count, binding.textures.data());
        gl.BindSamplers(detail::unit::first_map, count, binding.samplers.data());
    }
    if (binding.packed) {
        gl.BindTextureUnit(detail::unit::packed_maps, binding.packed->table.texture());
    }
    resources.geometry.bind(binding.mesh, instances);
}

void issue(const Gl& gl, const DrawGroup& group, std::uint32_t first_instance, std::uint32_t instance_count) {
    const MeshData& mesh = *group.mesh;
    const GLenum mode = group.key.tessellated ? GL_PATCHES : static_cast<GLenum>(mesh.mode);
    const auto elements = static_cast<GLsizei>(mesh.element_count());
    const auto instances = static_cast<GLsizei>(instance_count);
    if (mesh.indices) {
        gl.DrawElementsInstancedBaseInstance(mode, elements, GL_UNSIGNED_INT, nullptr, instances,
                                             first_instance);
    } else {
        gl.DrawArraysInstancedBaseInstance(mode, 0, elements, instances, first_instance);
    }
}

/// Issues draws. llvmpipe sets triangles up on the caller's thread, and its own stand idle until a flush, so
/// it gets them in helpings: it shades one while the next is set up. The helpings of a draw count as one
/// call.
class DrawSubmitter {
public:
    explicit DrawSubmitter(Gl& gl) : gl_(gl) {}

    void submit(const DrawGroup& group, const Draw& draw) {
        const std::size_t triangles = std::max<std::size_t>(group.mesh->triangle_count(), 1);
        for (std::uint32_t done = 0; done < draw.instance_count;) {
            const auto count = static_cast<std::uint32_t>(std::min<std::size_t>(
                (flush_interval_ - waiting_) / triangles + 1, draw.instance_count - done));
            issue(gl_, group, draw.first_instance + done, count);
            done += count;
            waiting_ += count * triangles;
            if (waiting_ >= flush_interval_) {
                gl_.Flush();
                waiting_ = 0;
            }
        }
        ++gl_.stats.draw_calls;
        gl_.stats.triangles += group.mesh->triangle_count() * draw.instance_count;
    }

private:
    Gl& gl_;
    std::size_t flush_interval_ = gl_.is_cpu ? 16384 : SIZE_MAX / 2; ///< In triangles.
    std::size_t waiting_ = 0;
};

} // namespace

void begin_batch(Resources& resources, const ViewBatch& batch) {
    const Gl& gl = resources.gl;
    gl.ClipControl(GL_UPPER_LEFT,
                   GL_ZERO_TO_ONE); // Row 0 is then the top one, and reading back needs no flip.
    gl.Disable(GL_DITHER);
    gl.UseProgram(
        0); // NVIDIA checks its samplers even in a clear, and a cancelled batch has freed their textures.
    gl.BindBufferBase(GL_UNIFORM_BUFFER, detail::block::frame, resources.frame_block.name());
    gl.BindBufferBase(GL_UNIFORM_BUFFER, detail::block::views, resources.view_block.name());
    gl.BindTextureUnit(detail::unit::brdf_table, resources.environments.brdf_table());
    set_views(resources, batch.views);
}

void finish_step(const Gl& gl, const ViewBatch& batch) {
    gl.Finish();
    batch.report_progress();
}

void set_views(Resources& resources, std::span<const View> views) {
    resources.view_block.write(0, std::as_bytes(views));
}

void set_frame_uniforms(Resources& resources, const detail::FrameUniforms& uniforms) {
    resources.frame_block.write(0, std::as_bytes(std::span(&uniforms, 1)));
}

void begin_scene(Resources& resources, const ViewBatch& batch, const SceneViews& scene_views,
                 detail::FrameUniforms uniforms) {
    uniforms.time = batch.time;
    uniforms.first_view = scene_views.first_view;
    uniforms.pixel_size = 2.0f / glm::vec2(batch.shape.size.width, batch.shape.size.height);
    set_frame_uniforms(resources, uniforms);
    scene_views.scene->visible.update(resources.gl, scene_views.scene->flat(), batch.views_of(scene_views),
                                      scene_views.first_view);
}

PassKey lit_pass_key(const ViewBatch& batch, const SceneViews& scene_views, PassKind kind) {
    const glm::ivec3 lights = scene_views.scene->flat().light_counts;
    return {.kind = kind,
            .environment = scene_views.sky.image != nullptr,
            .directional_lights = lights.x > 0,
            .point_lights = lights.y > 0,
            .spot_lights = lights.z > 0,
            .tone_mapping = kind == PassKind::COLOR ? batch.tone_mapping : ToneMapping::NONE,
            .multi_view = batch.multi_view(),
            .shadows = has_shadows(scene_views),
            .gathers = kind == PassKind::COLOR && batch.passes > 0};
}

detail::FrameUniforms bind_lights(Resources& resources, const SceneViews& scene_views) {
    const Gl& gl = resources.gl;
    SceneCache& scene = *scene_views.scene;
    const float turn = glm::radians(scene_views.sky.rotation);
    detail::FrameUniforms uniforms{.environment_turn = {std::cos(turn), std::sin(turn)},
                                   .light_counts = scene.flat().light_counts,
                                   .light_row = static_cast<std::int32_t>(scene.flat().light_row),
                                   .sky_gain = scene_views.sky.intensity,
                                   .shadow_strength = scene_views.shadows.strength,
                                   .shadow_bias = scene_views.shadows.bias,
                                   .shows_sky = scene_views.sky.shown ? 1U : 0U,
                                   .sky_blur = scene_views.sky.blur};
    if (scene_views.sky.image) {
        const Environments::Atlas& atlas = resources.environments.get(scene_views.sky.image);
        uniforms.environment_gain = atlas.gain * scene_views.sky.intensity;
        uniforms.environment_size = atlas.size;
        gl.BindTextureUnit(detail::unit::environment, atlas.texture.name());
    }
    gl.BindTextureUnit(detail::unit::light_table, scene.lighting.table.texture());
    if (scene.lighting.maps) {
        gl.BindTextureUnit(detail::unit::shadows, scene.lighting.maps->texture(shadow_depth).name());
        gl.BindSampler(detail::unit::shadows, resources.shadow_sampler.name());
    }
    return uniforms;
}

void clear_targets(const Gl& gl, const glm::vec4& color) {
    gl.DepthMask(GL_TRUE);
    gl.ClearColor(color.r, color.g, color.b, color.a);
    gl.ClearDepth(0);
    gl.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

GLuint bind_inputs(const Gl& gl, Targets& targets, const std::vector<Attachment>& attachments, GLuint first) {
    for (const Attachment& attachment : attachments) {
        gl.BindSampler(first, 0);
        gl.BindTextureUnit(first++, targets.texture(attachment).name());
    }
    return first;
}

void draw_meshes(Resources& resources, SceneCache& scene, const GpuDrawList& list,
                 std::span<const Draw> draws, std::span<const Program> programs, RasterState state) {
    Gl& gl = resources.gl;
    gl.Enable(GL_DEPTH_TEST);
    gl.BindTextureUnit(detail::unit::rows, scene.gpu.rows());
    const DrawGroup* current = nullptr;
    DrawSubmitter submitter(gl);
    for (const Draw& draw : draws) {
        const DrawGroup& group = scene.flat().groups[draw.group];
        if (group.mesh->element_count() == 0 || (group.key.catches_shadow && state == RasterState::AOVS) ||
            (group.is_shell && state != RasterState::COLOR)) {
            continue;
        }
        if (std::exchange(current, &group) != &group) {
            gl.UseProgram(programs[draw.group]->name());
            bind_group(resources, scene.gpu.binding(draw.group), list.instances.name());
            set_pipeline(gl, group, state);
        }
        set_sides(gl, draw, state);
        submitter.submit(group, draw);
    }
}

void draw_from(Resources& resources, const ViewBatch& batch, const SceneViews& scene_views, const View& view,
               detail::FrameUniforms uniforms, std::span<const Program> programs, RasterState state) {
    SceneCache& scene = *scene_views.scene;
    uniforms.time = batch.time;
    set_frame_uniforms(resources, uniforms);
    set_views(resources, {&view, 1});
    scene.casters.update(resources.gl, scene.flat(), {&view, 1}, 0);
    draw_meshes(resources, scene, scene.casters, scene.casters.draws.opaque(), programs, state);
    draw_meshes(resources, scene, scene.casters, scene.casters.draws.blended(), programs, state);
}

void draw_screen(Resources& resources, GLuint program, int view_count, ScreenState state) {
    const Gl& gl = resources.gl;
    gl.UseProgram(program);
    const bool writes_depth = state >= ScreenState::WITH_DEPTH;
    gl.set_enabled(GL_DEPTH_TEST, writes_depth || state == ScreenState::WHERE_EMPTY);
    gl.DepthFunc(writes_depth ? GL_ALWAYS : GL_GEQUAL);
    gl.DepthMask(writes_depth ? GL_TRUE : GL_FALSE);
    gl.Disable(GL_CULL_FACE);
    gl.set_enabled(GL_BLEND, state == ScreenState::ADDED || state == ScreenState::OVER_WITH_DEPTH);
    if (state == ScreenState::ADDED) {
        gl.BlendFunc(GL_ONE, GL_ONE);
    } else {
        gl.BlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    }
    resources.geometry.bind_nothing();
    gl.DrawArraysInstanced(GL_TRIANGLES, 0, 3, view_count);
}

void compute_screen(const Gl& gl, GLuint program, GLuint image, Size size, int view_count) {
    const auto groups = [](int pixels) { return (pixels + detail::group_side - 1) / detail::group_side; };
    gl.UseProgram(program);
    gl.BindImageTexture(0, image, 0, GL_TRUE, 0, GL_WRITE_ONLY, GL_RGBA8);
    gl.DispatchCompute(groups(size.width), groups(size.height), view_count);
    gl.MemoryBarrier(GL_ALL_BARRIER_BITS);
}

} // namespace burnish
