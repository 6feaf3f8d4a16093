#include "passes/run_plan.hpp"

#include "gpu/target_copies.hpp"

namespace burnish {
namespace {

using detail::ScreenKey;
using detail::ScreenPass;

/// The key of a shader that reads the batch's samples.
ScreenKey samples_key(const ViewBatch& batch, ScreenPass pass) {
    return {.pass = pass,
            .samples = static_cast<std::uint8_t>(batch.shape.samples),
            .supersampled = batch.shape.supersampled,
            .multi_view = batch.multi_view(),
            .photo = batch.photo && (pass == ScreenPass::RESOLVE || pass == ScreenPass::SCENE_COLOR)};
}

ScreenKey resolve_key(const ViewBatch& batch, const DeviceProfile& profile, bool linear,
                      bool writes_radiance) {
    ScreenKey key = samples_key(batch, ScreenPass::RESOLVE);
    key.tone_mapping = linear ? batch.tone_mapping : ToneMapping::NONE;
    key.blooms = batch.bloom > 0;
    key.linear = linear;
    key.compute = profile.resolves_in_compute;
    key.stores_radiance = key.compute && writes_radiance;
    return key;
}

/// Nothing for a pass that has no full-screen shader.
std::optional<ScreenKey> screen_key(const ViewBatch& batch, const Pass& pass, const DeviceProfile& profile) {
    switch (pass.type) {
    case PassType::IMPORT_DEPTH: return samples_key(batch, ScreenPass::IMPORT_DEPTH);
    case PassType::SCENE_COLOR: return samples_key(batch, ScreenPass::SCENE_COLOR);
    case PassType::TRANSPARENT:
        return pass.reads(Resource::SCENE_COLOR) ? std::optional(samples_key(batch, ScreenPass::SCENE_COLOR))
                                                 : std::nullopt;
    case PassType::OCCLUSION:
        return ScreenKey{
            .pass = ScreenPass::OCCLUSION, .multi_view = batch.multi_view(), .lens = batch.method.has_lens};
    case PassType::BLUR_OCCLUSION:
        return ScreenKey{.pass = ScreenPass::BLUR_OCCLUSION, .multi_view = batch.multi_view()};
    case PassType::COMPOSITE: return ScreenKey{ScreenPass::COMPOSITE};
    case PassType::SCENE_DEPTH: return samples_key(batch, ScreenPass::SCENE_DEPTH);
    case PassType::SKY:
        return ScreenKey{.pass = ScreenPass::SKY,
                         .tone_mapping = batch.tone_mapping,
                         .multi_view = batch.multi_view(),
                         .stacked = batch.is_stacked()};
    case PassType::RESOLVE:
        return resolve_key(batch, profile, pass.reads(Resource::LIT_SAMPLES),
                           pass.writes(resource_of(Output::RADIANCE)));
    default: return std::nullopt;
    }
}

/// Nothing for a pass that draws none of this scene's meshes.
std::optional<PassKey> mesh_key(Resources& resources, const ViewBatch& batch, const Pass& pass,
                                const SceneViews& views) {
    const auto for_samples = [&](PassKey key) {
        key.multisampled = batch.shape.samples > 1 && !batch.shape.supersampled;
        return key;
    };
    switch (pass.type) {
    case PassType::SHADOWS:
        return views.has_shadows() ? std::optional(PassKey{.kind = PassKind::SHADOW}) : std::nullopt;
    case PassType::OPAQUE:
    case PassType::TRANSPARENT: return for_samples(color_key(resources, batch, views));
    case PassType::DEPTH: return for_samples({.kind = PassKind::SHADOW, .multi_view = batch.multi_view()});
    case PassType::SOLID_DEPTH:
    case PassType::PEEL:
        return for_samples(
            {.kind = PassKind::LAYERS, .multi_view = batch.multi_view(), .stacked = batch.is_stacked()});
    case PassType::AOVS: return aov_key(batch, pass);
    default: return std::nullopt;
    }
}

PassPrograms prepare_pass(Resources& resources, const ViewBatch& batch, const Pass& pass) {
    PassPrograms programs;
    if (pass.reads(Resource::RAY_SCENE)) {
        const PassTimers::Scope scope(resources.timers, "ray_scene");
        pass.type == PassType::TRACE ? prepare_tracing(resources, batch)
                                     : prepare_deferred(resources, batch, pass);
    }
    if (const std::optional<ScreenKey> key = screen_key(batch, pass, resources.gl.profile)) {
        programs.screen = resources.programs.get(*key);
    }
    for (const SceneViews& views : batch.scenes) {
        const std::optional<PassKey> key = mesh_key(resources, batch, pass, views);
        programs.scenes.push_back(key ? views.resources->gpu.programs(*views.scene, *key, resources)
                                      : std::span<const Program>());
        if ((pass.type == PassType::SKY || pass.type == PassType::DEFERRED) && views.shows_sky()) {
            const SampledImage image = sky_image(views.sky);
            resources.textures.upload(std::array{&image});
        }
    }
    return programs;
}

/// What the shaders of surfaces read has a texture unit of its own. Other targets take those of the maps, in
/// order.
std::optional<GLuint> own_unit_of(Resource target) {
    switch (target) {
    case Resource::SCENE_COLOR: return detail::unit::scene_color;
    case Resource::SCENE_DEPTH: return detail::unit::scene_depth;
    case Resource::AMBIENT_OCCLUSION: return detail::unit::ambient_occlusion;
    default: return std::nullopt;
    }
}

void bind_targets(const PassContext& context) {
    const Gl& gl = context.resources.gl;
    GLuint next_unit = detail::unit::first_map;
    for (const Resource input : context.pass.inputs) {
        if (const std::optional<GLuint> unit = own_unit_of(input)) {
            Targets& holder = input == Resource::AMBIENT_OCCLUSION ? context.targets.half() : context.targets;
            bind_samplers(gl, holder, {input}, *unit);
        } else if (is_target(input)) {
            next_unit = bind_samplers(gl, context.targets, {input}, next_unit);
        }
    }
    if (is_target(context.pass.outputs.front()) && !context.pass.stores()) {
        context.targets.bind(context.pass.outputs);
    }
}

ViewBatch halved(ViewBatch batch) {
    batch.shape = batch.shape.halved();
    batch.label_alpha = RenderOptions().label_alpha; // The option must not change the colour.
    return batch;
}

void run_pass(const PassContext& context) {
    const PassTimers::Scope scope(context.resources.timers, to_string(context.pass.type));
    bind_targets(context);
    switch (context.pass.type) {
    case PassType::CULL: cull_pass(context); break;
    case PassType::LIGHTS: light_pass(context); break;
    case PassType::SHADOWS: shadow_pass(context); break;
    case PassType::CLEAR: clear_pass(context); break;
    case PassType::IMPORT_DEPTH: import_depth_pass(context); break;
    case PassType::OPAQUE: opaque_pass(context); break;
    case PassType::SKY: sky_pass(context); break;
    case PassType::STACK: stack_pass(context); break;
    case PassType::DEFERRED:
    case PassType::DEFERRED_AOVS: deferred_pass(context); break;
    case PassType::TRACE: trace_pass(context); break;
    case PassType::DENOISE: denoise_pass(context); break;
    case PassType::COMPOSITE: composite_pass(context); break;
    case PassType::DEPTH: depth_pass(context); break;
    case PassType::SCENE_COLOR: scene_color_pass(context); break;
    case PassType::OCCLUSION:
    case PassType::BLUR_OCCLUSION:
    case PassType::SCENE_DEPTH: screen_pass(context); break;
    case PassType::SOLID_DEPTH: solid_depth_pass(context); break;
    case PassType::PEEL: peel_pass(context); break;
    case PassType::TRANSPARENT: transparent_pass(context); break;
    case PassType::RESOLVE: resolve_pass(context); break;
    case PassType::AOVS: aov_pass(context); break;
    case PassType::FLOW: flow_pass(context); break;
    }
}

} // namespace

PassKey aov_key(const ViewBatch& batch, const Pass& pass) {
    PassKey key{.kind = PassKind::LABELS,
                .multi_view = batch.multi_view(),
                .stacked = batch.is_stacked(),
                .lens = batch.method.has_lens};
    for (const Resource target : pass.outputs) {
        if (const std::optional<Output> aov = output_of(target); aov && is_label(*aov)) {
            key.labels.at(index_of(*aov)) = true;
        }
    }
    return key;
}

PassKey color_key(Resources& resources, const ViewBatch& batch, const SceneViews& views) {
    const glm::ivec3 lights = views.scene->light_counts;
    return {.environment = views.sky.image != nullptr,
            .directional_lights = lights.x > 0,
            .point_lights = lights.y > 0,
            .spot_lights = lights.z > 0,
            .tone_mapping = batch.tone_mapping,
            .multi_view = batch.multi_view(),
            .shadows = views.has_shadows(),
            .stacked = batch.is_stacked(),
            .ambient_occlusion = batch.occlusion_reach.has_value(),
            .sunless =
                views.sky.image && resources.environments.get(views.sky.image).suns.diffuse == glm::mat3(0),
            .lens = batch.method.has_lens};
}

std::vector<PassPrograms> prepare_plan(Resources& resources, const ViewBatch& batch, const FramePlan& plan) {
    std::vector<PassPrograms> programs;
    programs.reserve(plan.passes.size());
    for (const Pass& pass : plan.passes) {
        programs.push_back(pass.is_half_size ? prepare_pass(resources, halved(batch), pass)
                                             : prepare_pass(resources, batch, pass));
    }
    if (batch.photo) {
        resources.textures.upload(std::array{&batch.photo->image});
    }
    prepare_copies(resources);
    if (plan.writes_display &&
        !batch.method
             .is_deferred()) { // A material that starts to blend then compiles its own program, and no other.
        resources.programs.get(resolve_key(batch, resources.gl.profile, true, false));
    }
    return programs;
}

void begin_batch(const Resources& resources, std::span<const View> views) {
    const Gl& gl = resources.gl;
    gl.ClipControl(GL_UPPER_LEFT,
                   GL_ZERO_TO_ONE); // Row 0 is then the top one, and a read-back needs no flip.
    gl.Disable(GL_DITHER);
    // NVIDIA checks a program's samplers even in a clear, and a cancelled batch has freed their textures.
    gl.UseProgram(0);
    gl.BindBufferBase(GL_UNIFORM_BUFFER, detail::block::frame, resources.frame_block.name());
    gl.BindBufferBase(GL_UNIFORM_BUFFER, detail::block::views, resources.view_block.name());
    gl.BindTextureUnit(detail::unit::brdf_table, resources.environments.brdf_table());
    resources.view_block.write(0, std::as_bytes(views));
}

void begin_batch(const Resources& resources, const ViewBatch& batch) {
    const SceneStack* worlds = batch.scenes.front().worlds;
    begin_batch(resources, worlds ? std::span<const View>() : batch.views);
    if (worlds) {
        resources.gl.BindBufferBase(GL_UNIFORM_BUFFER, detail::block::views, worlds->views().name());
    }
}

void run_plan(Resources& resources, const ViewBatch& batch, const FramePlan& plan, Targets& targets) {
    const std::vector<PassPrograms> programs = prepare_plan(resources, batch, plan);
    begin_batch(resources, batch);
    for (std::size_t i = 0; i < plan.passes.size(); ++i) {
        if (const Pass& pass = plan.passes[i]; pass.is_half_size) {
            run_pass({resources, halved(batch), plan, pass, programs[i], targets.half()});
        } else {
            run_pass({resources, batch, plan, pass, programs[i], targets});
        }
    }
}

} // namespace burnish
