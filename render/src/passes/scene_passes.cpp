// The passes that draw what the cameras see.
#include "passes/passes.hpp"

namespace burnish {
namespace {

/// Sets the uniforms of one scene, and binds its lights if the pass reads them.
void begin_scene(const PassContext& context, const SceneViews& views, detail::FrameUniforms uniforms,
                 bool is_lit) {
    uniforms.first_view = views.first_view;
    set_frame_uniforms(context.resources,
                       is_lit ? bind_lighting(context.resources, views, uniforms) : uniforms);
}

/// Each view is culled in its own scene. The scenes' slots are alike, so one list serves them all.
DrawList cull_stack(const ViewBatch& batch) {
    const SceneViews& stack = batch.scenes.front();
    std::vector<DrawList> lists(batch.views.size());
    for (std::uint32_t view = 0; view < lists.size(); ++view) {
        const auto& [scene, resources] = stack.alike[batch.views[view].scene];
        cull(*scene, resources->order, {{&batch.views[view], 1}, view}, lists[view]);
    }
    return interleave(*stack.scene, lists);
}

detail::LensUniforms uniforms_of(const detail::LensMapping& lens) {
    detail::LensUniforms uniforms{.untilt = glm::mat3x4(lens.untilt),
                                  .model = static_cast<int>(lens.model),
                                  .limit = static_cast<float>(lens.limit)};
    std::ranges::transform(lens.k, uniforms.k.begin(), [](double k) { return static_cast<float>(k); });
    return uniforms;
}

/// A bit for each AOV target that edge lines must not write. An edge has its own position, node and colour,
/// and the other AOVs describe the face below it.
std::uint32_t targets_of_faces(std::span<const Resource> targets) {
    using enum Output;
    constexpr std::array of_edges{DEPTH, DISTANCE, POSITION, ID, LABEL, BASE_COLOR, DIFFUSE};
    std::uint32_t bits = 0;
    for (std::uint32_t bit = 1; const Resource target : targets) {
        if (const std::optional<Output> aov = output_of(target)) {
            bits |= std::ranges::count(of_edges, *aov) == 0 ? bit : 0;
            bit <<= 1U;
        }
    }
    return bits;
}

void clear_aovs(const Gl& gl, std::span<const Resource> targets) {
    constexpr std::array<GLfloat, 4> no_floats{};
    constexpr std::array<GLuint, 4> no_node{};
    constexpr std::array<GLint, 4> no_triangle{-1};
    GLint buffer = 0;
    for (const Resource target : targets) {
        const std::optional<Output> aov = output_of(target);
        if (!aov) {
            gl.DepthMask(GL_TRUE);
            gl.ClearBufferfv(GL_DEPTH, 0, no_floats.data());
            continue;
        }
        switch (format_of(*aov).type) {
        case PixelType::UINT32: gl.ClearBufferuiv(GL_COLOR, buffer++, no_node.data()); break;
        case PixelType::INT32: gl.ClearBufferiv(GL_COLOR, buffer++, no_triangle.data()); break;
        default: gl.ClearBufferfv(GL_COLOR, buffer++, no_floats.data());
        }
    }
}

} // namespace

RasterState color_state(const ViewBatch& batch) {
    return batch.paths                  ? RasterState::UNTRACED
           : batch.method.is_deferred() ? RasterState::UNDEFERRED
                                        : RasterState::COLOR;
}

void draw_visible(const PassContext& context, const VisibleDraws& draws) {
    detail::FrameUniforms uniforms = batch_uniforms(context.batch, context.plan);
    uniforms.has_nearer_layer = draws.has_nearer_layer ? 1 : 0;
    uniforms.has_farther_layer = draws.has_farther_layer ? 1 : 0;
    uniforms.keeps_solid_parts = draws.peeling == Peeling::SOLID_PARTS ? 1 : 0;
    for (std::size_t i = 0; i < context.batch.scenes.size(); ++i) {
        const SceneViews& views = context.batch.scenes[i];
        const SceneResources& own = *views.resources;
        begin_scene(context, views, uniforms, context.pass.reads(Resource::LIGHT_TABLE));
        draw_meshes(context.resources,
                    {*views.scene, own.gpu, own.visible[views.occurrence], context.programs.scenes[i],
                     draws.state, draws.first_phase, draws.last_phase, rows_texture(context.resources, views),
                     draws.peeling, draws.targets_of_faces});
    }
}

detail::FrameUniforms batch_uniforms(const ViewBatch& batch, const FramePlan& plan) {
    detail::FrameUniforms uniforms{
        .time = batch.time,
        .writes_display = plan.writes_display ? 1U : 0U,
        .pixel_size = 2.0f / glm::vec2(batch.shape.size.width, batch.shape.size.height),
        .bloom = batch.bloom,
        .pre_exposed = batch.shape.half_float ? 1U : 0U,
        .stack_stride =
            batch.is_stacked() ? static_cast<int>(batch.scenes.front().scene->rows.values().size()) : 0,
        .occlusion_reach = batch.occlusion_reach.value_or(0),
        .label_alpha = batch.label_alpha};
    if (batch.photo) {
        const glm::vec4& window = batch.photo->window;
        uniforms.photo_window = window + glm::vec4(0, 0, glm::vec2(window) * glm::vec2(batch.tile_corner));
    }
    std::ranges::transform(batch.lenses, uniforms.lenses.begin(), uniforms_of);
    return uniforms;
}

void cull_pass(const PassContext& context) {
    for (const SceneViews& views : context.batch.scenes) {
        SceneResources& own = *views.resources;
        own.visible.resize(std::max<std::size_t>(own.visible.size(), views.occurrence + 1));
        if (views.is_stacked()) {
            own.visible.front().assign(own.gpu, cull_stack(context.batch), context.resources.gl);
            continue;
        }
        own.visible[views.occurrence].update(
            *views.scene, own.gpu, own.order,
            {context.batch.views_of(views), static_cast<std::uint32_t>(views.first_view)}, context.resources);
    }
}

void opaque_pass(const PassContext& context) { draw_visible(context, {color_state(context.batch)}); }

void sky_pass(const PassContext& context) {
    Resources& resources = context.resources;
    for (const SceneViews& views : context.batch.scenes) {
        if (!views.shows_sky()) {
            continue;
        }
        const SampledImage image = sky_image(views.sky);
        begin_scene(context, views, batch_uniforms(context.batch, context.plan), true);
        resources.gl.BindTextureUnit(detail::unit::first_map, resources.textures.texture_for(image));
        resources.gl.BindSampler(detail::unit::first_map, resources.textures.sampler_for(image.options));
        draw_screen(resources, context.programs.screen, views.view_count, ScreenState::WHERE_EMPTY);
    }
}

void depth_pass(const PassContext& context) {
    draw_visible(context, {context.batch.paths ? RasterState::TRACED_DEPTH : RasterState::DEFERRED_DEPTH});
}

void aov_pass(const PassContext& context) {
    clear_aovs(context.resources.gl, context.pass.outputs);
    draw_visible(context, {.state = RasterState::AOVS,
                           .last_phase = DrawPhase::OVERLAY,
                           .targets_of_faces = targets_of_faces(context.pass.outputs)});
}

} // namespace burnish
