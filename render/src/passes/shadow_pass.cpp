#include "passes/shadow_pass.hpp"

#include "passes/drawing.hpp"
#include "scene/light_table.hpp"

#include <burnish/core/errors.hpp>

#include <fmt/core.h>

namespace burnish {
namespace {

/// Halves the side of the maps until all of them fit a fixed budget.
int affordable_size(int wanted, std::size_t layers) {
    constexpr std::size_t max_texels = std::size_t{1} << 27U;
    int size = wanted;
    while (size > 64 && layers > 1 && Size(size).area() * layers > max_texels) {
        size /= 2;
    }
    return size;
}

std::vector<std::vector<ShadowView>> place_maps(const SceneViews& scene_views, int size,
                                                const glm::vec2& shift) {
    const FlatScene& scene = scene_views.scene->flat();
    std::vector<std::vector<ShadowView>> maps(has_shadows(scene_views) ? scene.lights.size() : 0);
    for (std::size_t light = 0; light < maps.size(); ++light) {
        if (scene.lights[light].casts_shadow) {
            maps[light] = views_from(scene.lights[light], scene, size,
                                     shift * glm::radians(scene_views.shadows.softness / 2));
        }
    }
    return maps;
}

std::vector<View> layers_of(const std::vector<std::vector<ShadowView>>& maps) {
    std::vector<View> views;
    for (const std::vector<ShadowView>& of_light : maps) {
        std::ranges::transform(of_light, std::back_inserter(views), &ShadowView::view);
    }
    return views;
}

void draw_maps(Resources& resources, const ViewBatch& batch, const SceneViews& scene_views,
               const std::vector<View>& views, int size) {
    Lighting& lighting = scene_views.scene->lighting;
    std::vector<View> drawn = std::exchange(lighting.drawn, {});
    if (views.empty()) {
        lighting.maps.reset();
        return;
    }
    if (const int most = resources.gl.integer(GL_MAX_ARRAY_TEXTURE_LAYERS); std::ssize(views) > most) {
        throw DeviceError(
            fmt::format("the lights need {} shadow maps, and this device holds {}", views.size(), most));
    }
    const TargetShape shape{.size = size, .layers = static_cast<int>(views.size())};
    if (!lighting.maps || lighting.maps->shape() != shape) {
        lighting.maps = std::make_unique<Targets>(resources.gl, shape);
        drawn.clear();
    }
    if (std::exchange(lighting.casters_version, scene_views.scene->flat().casters_version) !=
        lighting.casters_version) {
        drawn.clear();
    }
    for (int layer = 0; layer < shape.layers; ++layer) {
        if (!drawn.empty() && drawn[layer] == views[layer]) {
            continue;
        }
        lighting.maps->bind({shadow_depth}, layer);
        draw_casters(resources, batch, scene_views, views[layer]);
    }
    lighting.drawn = views;
}

} // namespace

bool has_shadows(const SceneViews& scene_views) {
    const FlatScene& scene = scene_views.scene->flat();
    return scene_views.shadows.enabled && !scene.caster_bounds.empty() &&
           std::ranges::any_of(scene.lights, &FlatLight::casts_shadow);
}

void draw_casters(Resources& resources, const ViewBatch& batch, const SceneViews& scene_views,
                  const View& view) {
    clear_targets(resources.gl);
    draw_from(
        resources, batch, scene_views, view, {},
        scene_views.scene->gpu.programs(scene_views.scene->flat(), {.kind = PassKind::SHADOW}, resources),
        RasterState::SHADOW);
}

void update_lighting(Resources& resources, const ViewBatch& batch, const SceneViews& scene_views,
                     const glm::vec2& shift) {
    FlatScene& scene = scene_views.scene->flat();
    Lighting& lighting = scene_views.scene->lighting;
    if (std::exchange(lighting.time, batch.time) != batch.time && scene.shadows_follow_time) {
        ++scene.casters_version;
    }
    const Lighting::Inputs inputs{scene.lights_version,
                                  scene.casters_version,
                                  scene.bounds.min,
                                  scene.bounds.max,
                                  has_shadows(scene_views) ? scene_views.shadows.map_size : 0,
                                  shift * scene_views.shadows.softness};
    if (lighting.inputs == inputs) {
        return;
    }
    lighting.inputs.reset();

    const int size =
        affordable_size(scene_views.shadows.map_size,
                        layers_of(place_maps(scene_views, scene_views.shadows.map_size, shift)).size());
    const std::vector<std::vector<ShadowView>> maps = place_maps(scene_views, size, shift);
    draw_maps(resources, batch, scene_views, layers_of(maps), size);
    const std::vector<detail::Row> rows = make_light_table(scene, maps);
    lighting.rows.write(0, rows);
    lighting.rows.truncate(rows.size());
    lighting.table.upload(resources.gl, lighting.rows);
    lighting.inputs = inputs;
}

} // namespace burnish
