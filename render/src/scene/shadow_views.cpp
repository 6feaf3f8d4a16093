#include "scene/shadow_views.hpp"

#include <burnish/core/transform.hpp>

namespace burnish {
namespace {

/// Widens a shadow map by five texels on each side, for the PCF kernel and the normal-offset bias.
float with_border(float half_size, int map_size) {
    return half_size * (1 + 10.0f / static_cast<float>(map_size));
}

glm::mat4 pose_of(const glm::vec3& eye, const glm::vec3& forward) {
    return Transform{.position = eye, .rotation = look_rotation(forward)}.matrix();
}

ShadowView view_through(const glm::vec3& eye, const glm::vec3& forward, float slope, const FlatScene& scene,
                        int map_size) {
    const float half = with_border(slope, map_size);
    return {make_view({.fov_y = 2 * glm::degrees(std::atan(half))}, pose_of(eye, forward), 1,
                      scene.caster_bounds),
            {0, 2 * half / static_cast<float>(map_size)}};
}

/// An orthographic shadow view around all casters, for a directional light that comes from `direction`.
ShadowView view_from(const glm::vec3& direction, const FlatScene& scene, int map_size) {
    const glm::mat4 axes = pose_of(scene.caster_bounds.center(), -direction);
    const glm::mat4 to_light = glm::inverse(axes);
    Bounds box;
    for (const Instance& instance : scene.instances) {
        if (instance.casts_shadow) {
            box.extend(instance.bounds.transformed(to_light));
        }
    }
    const float half = with_border(std::max({box.half_size().x, box.half_size().y, 1e-20f}), map_size);
    const glm::vec3 eye = axes * glm::vec4(box.center().x, box.center().y, box.max.z + 0.1f * half, 1);
    const Lens lens{.projection = Projection::ORTHOGRAPHIC, .height = 2 * half};
    return {make_view(lens, pose_of(eye, -direction), 1, scene.caster_bounds),
            {2 * half / static_cast<float>(map_size), 0}};
}

/// The shadow view of one cascade. Its far plane lies just behind the cascade's sphere, since reversed depth
/// is most precise there.
ShadowView cascade_from(const glm::vec3& direction, const FlatScene& scene, int map_size,
                        const glm::vec3& centre, float radius) {
    const float half = with_border(1.125f * radius, map_size);
    const float texel = 2 * half / static_cast<float>(map_size);
    // The cascade snaps to a coarse grid of whole texels, so that it is seldom redrawn and does not shimmer.
    const double step = texel * std::max(std::floor(radius / 4 / texel), 1.0f);
    const glm::dmat3 axes(glm::mat3(pose_of(centre, -direction)));
    const glm::vec3 eye = axes * (glm::round(glm::dvec3(centre) * axes / step) * step);
    const Bounds& casters = scene.caster_bounds;
    const float top =
        glm::dot(casters.center() - eye, direction) + glm::dot(casters.half_size(), glm::abs(direction));
    const Lens lens{.projection = Projection::ORTHOGRAPHIC,
                    .height = 2 * half,
                    .near = -std::max(top, 0.0f) - half,
                    .far = half};
    return {make_view(lens, pose_of(eye, -direction), 1, casters), {texel, 0}};
}

float distance_to(const Bounds& box, const glm::vec3& point) {
    return glm::distance(point, glm::clamp(point, box.min, box.max));
}

/// How far away the nearest caster in view is. One that the camera stands in or beside counts as a metre
/// away, or as its own size if that is less. Nothing if there is none.
std::optional<float> nearest_caster(const FlatScene& scene, const View& view) {
    const Frustum frustum(view);
    std::optional<float> nearest;
    for (const Instance& instance : scene.instances) {
        if (instance.casts_shadow && frustum.may_see(instance.bounds)) {
            const float size = glm::length(instance.bounds.half_size());
            const float distance = std::max(distance_to(instance.bounds, view.eye), std::min(size, 1.0f));
            nearest = size > 0 ? std::min(distance, nearest.value_or(distance)) : nearest;
        }
    }
    return nearest;
}

/// Where the view's axis meets the height of the casters' middle, or failing that its nearest approach to
/// their centre.
float orthographic_focus(const Bounds& casters, const View& view) {
    const glm::vec3 to_centre = casters.center() - view.eye;
    return std::abs(view.back.y) > 0.1f ? -to_centre.y / view.back.y : -glm::dot(to_centre, view.back);
}

} // namespace

Cascades fit_cascades(const FlatScene& scene, const View& view) {
    constexpr int max_count = 6;
    const float scene_radius = glm::length(scene.caster_bounds.half_size());
    const bool has_sun =
        std::ranges::any_of(std::span(scene.lights).first(scene.light_counts.x), &FlatLight::casts_shadow);
    // One map serves until the casters are 16 times as wide as the view is high.
    const auto needs_cascades = [&](float distance) {
        return scene_radius > 8 * view_height(view, distance);
    };
    if (!has_sun || !needs_cascades(distance_to(scene.caster_bounds, view.eye))) {
        return {};
    }
    const std::optional<float> distance =
        view.perspective > 0 ? nearest_caster(scene, view) : orthographic_focus(scene.caster_bounds, view);
    if (!distance || !needs_cascades(*distance)) {
        return {};
    }
    const auto log4 = [](float x) { return std::log2(x) / 2; };
    const float radius = std::exp2(2 * std::ceil(log4(std::max(view_height(view, *distance), 1e-20f))));
    const float step = radius / 4;
    return {static_cast<int>(std::clamp<float>(std::ceil(log4(scene_radius / 2 / radius)), 1, max_count)),
            glm::round((view.eye - view.back * *distance) / step) * step, radius};
}

std::vector<ShadowView> views_from(const FlatLight& light, const FlatScene& scene, int map_size,
                                   const Cascades& cascades) {
    const glm::vec3 centre = scene.caster_bounds.center();
    const bool is_parallel = light.values.kind == LightKind::DIRECTIONAL;
    const glm::vec3 back = glm::length(glm::vec3(light.world[2])) > 0
                               ? glm::normalize(glm::vec3(light.world[2]))
                               : glm::vec3(0, 0, 1);
    const float distance = glm::distance(glm::vec3(light.world[3]), centre);
    if (is_parallel) {
        std::vector<ShadowView> views;
        views.reserve(cascades.count + 1);
        for (int i = 0; i < cascades.count; ++i) {
            views.push_back(
                cascade_from(back, scene, map_size, cascades.centre, std::ldexp(cascades.radius, 2 * i)));
        }
        views.push_back(view_from(back, scene, map_size));
        return views;
    }

    constexpr float widest = 1.5f; // The slope past which a cube has finer texels.
    const glm::vec3 eye = glm::vec3(light.world[3]);
    const float radius = glm::length(scene.caster_bounds.half_size());
    const float to_casters =
        distance > radius ? radius / std::sqrt(distance * distance - radius * radius) : HUGE_VALF;
    const float to_cone = light.values.kind == LightKind::SPOT
                              ? std::tan(glm::radians(std::min(light.values.outer_angle, 89.0f)))
                              : HUGE_VALF;
    if (to_cone > 0 && to_cone < std::min(to_casters, widest)) {
        return {view_through(eye, -back, to_cone, scene, map_size)};
    }
    if (to_casters < widest) {
        return {view_through(eye, centre - eye, std::max(to_casters, 1e-6f), scene, map_size)};
    }
    std::vector<ShadowView> cube;
    for (int face = 0; face < 6; ++face) {
        glm::vec3 forward(0);
        forward[face / 2] = face % 2 == 0 ? 1 : -1;
        cube.push_back(view_through(eye, forward, 1, scene, map_size));
    }
    return cube;
}

} // namespace burnish
