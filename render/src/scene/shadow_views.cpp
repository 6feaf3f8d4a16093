#include "scene/shadow_views.hpp"

#include <burnish/core/transform.hpp>

namespace burnish {
namespace {

/// Leaves room for the filter and the bias.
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

/// For parallel light that comes from `direction`.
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

} // namespace

std::vector<ShadowView> views_from(const FlatLight& light, const FlatScene& scene, int map_size) {
    const glm::vec3 centre = scene.caster_bounds.center();
    const bool is_parallel = light.values.kind == LightKind::DIRECTIONAL;
    const glm::vec3 back = glm::length(glm::vec3(light.world[2])) > 0
                               ? glm::normalize(glm::vec3(light.world[2]))
                               : glm::vec3(0, 0, 1);
    const float distance = glm::distance(glm::vec3(light.world[3]), centre);
    if (is_parallel) {
        return {view_from(back, scene, map_size)};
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
