// The passes that prepare each scene's lights. Both keep their output, and redo only what is out of date.
#include "passes/passes.hpp"

#include "scene/light_table.hpp"

#include <burnish/core/errors.hpp>

#include <fmt/format.h>

namespace burnish {
namespace {

/// For each light, the views of its shadow maps.
using Placement = std::vector<std::vector<ShadowView>>;

/// Halves the side of the maps until all of them fit the budget.
int affordable_size(int wanted, std::size_t layers) {
    int size = wanted;
    while (size > 64 && layers > 1 && Size(size).area() * layers * sizeof(float) > shadow_budget_bytes) {
        size /= 2;
    }
    return size;
}

Placement place_maps(const SceneViews& views, int size) {
    const FlatScene& scene = *views.scene;
    Placement maps(views.has_shadows() ? scene.lights.size() : 0);
    for (std::size_t light = 0; light < maps.size(); ++light) {
        if (scene.lights[light].casts_shadow) {
            maps[light] = views_from(scene.lights[light], scene, size, views.cascades);
        }
    }
    return maps;
}

std::vector<View> layers_of(const Placement& maps) {
    std::vector<View> views;
    for (const std::vector<ShadowView>& of_light : maps) {
        std::ranges::transform(of_light, std::back_inserter(views), &ShadowView::view);
    }
    return views;
}

void update_light_table(Gl& gl, const SceneViews& views, LightTable& lights) {
    const FlatScene& scene = *views.scene;
    const int wanted = views.has_shadows() ? views.shadows.map_size : 0;
    const LightTable::Inputs inputs{scene.lights_version,
                                    wanted > 0 ? std::max(scene.casters_version, scene.instances_version) : 0,
                                    scene.bounds.min,
                                    scene.bounds.max,
                                    wanted,
                                    views.lights_move(),
                                    views.cascades};
    if (lights.inputs == inputs) {
        return;
    }
    lights.inputs.reset();
    Placement maps = place_maps(views, wanted);
    lights.shadow_map_size = affordable_size(wanted, layers_of(maps).size());
    if (lights.shadow_map_size != wanted) {
        maps = place_maps(views, lights.shadow_map_size);
    }
    lights.shadow_views = layers_of(maps);
    if (lights.shadow_views.empty()) {
        *views.resources->shadow_maps = {};
    }
    lights.rows.assign(make_light_table(scene, maps, views.lights_move()));
    lights.table.upload(gl, lights.rows);
    lights.inputs = inputs;
}

void draw_casters(Resources& resources, const SceneViews& views, const View& view,
                  std::span<const Program> programs) {
    SceneResources& own = *views.resources;
    own.casters.update(*views.scene, own.gpu, own.order, {.views = {&view, 1}, .casters_only = true},
                       resources);
    resources.shadow_view_block.write(0, std::as_bytes(std::span(&view, 1)));
    resources.gl.BindBufferBase(GL_UNIFORM_BUFFER, detail::block::views, resources.shadow_view_block.name());
    draw_meshes(resources, {*views.scene, own.gpu, own.casters, programs, RasterState::SHADOW});
    resources.gl.BindBufferBase(GL_UNIFORM_BUFFER, detail::block::views, resources.view_block.name());
}

void update_shadow_maps(const PassContext& context, const SceneViews& views,
                        std::span<const Program> programs) {
    Resources& resources = context.resources;
    const SceneResources& own = *views.resources;
    const std::vector<View>& layers = own.lights.shadow_views;
    if (const int max_layers = resources.gl.integer(GL_MAX_ARRAY_TEXTURE_LAYERS);
        std::ssize(layers) > max_layers) {
        throw DeviceError(fmt::format("the lights need {} shadow maps, and this device holds {}",
                                      layers.size(), max_layers));
    }
    resources.shadow_cache.reserve(
        own.shadow_maps, {.size = own.lights.shadow_map_size, .layers = static_cast<int>(layers.size())});

    ShadowMaps& maps = *own.shadow_maps;
    const ShadowMaps::Content content{views.scene->casters_version, own.gpu.rendered_casters_version(),
                                      views.scene->shadows_follow_time ? context.batch.time : 0};
    const std::vector<View> drawn = std::exchange(maps.drawn, {}); // Until all layers are whole.
    const bool has_same_casters = std::exchange(maps.content, content) == content && !drawn.empty();
    for (int layer = 0; layer < std::ssize(layers); ++layer) {
        if (has_same_casters && drawn[layer] == layers[layer]) {
            continue;
        }
        maps.targets->bind({Resource::SHADOW_MAPS}, layer);
        clear_targets(resources.gl);
        set_frame_uniforms(resources, {.time = context.batch.time});
        draw_casters(resources, views, layers[layer], programs);
    }
    maps.drawn = layers;
}

} // namespace

void light_pass(const PassContext& context) {
    for (const SceneViews& views : context.batch.scenes) {
        update_light_table(context.resources.gl, views, views.resources->lights);
    }
}

void shadow_pass(const PassContext& context) {
    for (std::size_t i = 0; i < context.batch.scenes.size(); ++i) {
        if (const SceneViews& views = context.batch.scenes[i]; views.has_shadows()) {
            update_shadow_maps(context, views, context.programs.scenes[i]);
        }
    }
}

detail::FrameUniforms bind_lighting(Resources& resources, const SceneViews& views,
                                    detail::FrameUniforms uniforms, bool filters_sky) {
    const Gl& gl = resources.gl;
    const SceneResources& own = *views.resources;
    const float turn = glm::radians(views.sky.rotation);
    uniforms.environment_turn = {std::cos(turn), std::sin(turn)};
    uniforms.light_counts = views.scene->light_counts;
    uniforms.light_row = static_cast<std::int32_t>(views.scene->light_row);
    const float intensity = views.is_stacked() ? 1 : views.sky.intensity; // Then each view has its own.
    uniforms.sky_gain = intensity;
    uniforms.shadow_strength = views.shadows.strength;
    uniforms.shadow_bias = views.shadows.bias;
    uniforms.cascade_centre = views.cascades.centre;
    uniforms.cascade_radius = views.cascades.radius;
    uniforms.shows_sky = views.sky.shown ? 1U : 0U;
    uniforms.sky_blur = views.sky.blur;
    if (views.sky.image && filters_sky) {
        const Environments::Atlas& atlas = resources.environments.get(views.sky.image);
        uniforms.environment_gain = atlas.gain * intensity;
        uniforms.environment_size = atlas.size;
        uniforms.sun_directions = glm::mat3x4(atlas.suns.directions);
        uniforms.sun_diffuse = glm::mat3x4(atlas.suns.diffuse);
        gl.BindTextureUnit(detail::unit::environment, atlas.texture.name());
    }
    gl.BindTextureUnit(detail::unit::light_table, own.lights.table.texture());
    if (own.shadow_maps->targets) {
        gl.BindTextureUnit(detail::unit::shadows,
                           own.shadow_maps->targets->texture(Resource::SHADOW_MAPS).name());
        gl.BindSampler(detail::unit::shadows, resources.shadow_sampler.name());
    }
    return uniforms;
}

} // namespace burnish
