#include "scene/flat_scene.hpp"

namespace burnish {

bool needs_posing(const DrawGroup& group, const MeshData& mesh) {
    return group.key.vertex.skinned || group.key.vertex.morphed_arrays > 0 || group.key.tessellated ||
           has_vertex_hook(group) || mesh.mode != PrimitiveMode::TRIANGLES;
}

bool is_invertible(const glm::dmat3& linear) {
    const double size = std::max({glm::length(linear[0]), glm::length(linear[1]), glm::length(linear[2])});
    return std::abs(glm::determinant(linear)) > std::max(1e-9 * size * size * size, 1e-30);
}

bool needs_posing(const FlatScene& scene, const Instance& instance) {
    return needs_posing(scene.group_of(instance), scene.mesh_of(instance)) ||
           !is_invertible(glm::dmat3(scene.matrix_of(instance)));
}

bool are_alike(const FlatScene& a, const FlatScene& b) {
    const auto same_group = [](const DrawGroup& x, const DrawGroup& y) {
        return x.key == y.key && x.images == y.images && x.cull == y.cull && x.depth_test == y.depth_test &&
               x.writes_depth == y.writes_depth && x.is_shell == y.is_shell &&
               x.tessellation_level == y.tessellation_level;
    };
    const auto same_primitive = [](const Primitive& x, const Primitive& y) {
        return x.mesh == y.mesh && x.group == y.group;
    };
    const auto same_instance = [](const Instance& x, const Instance& y) {
        return x.primitive == y.primitive && x.row == y.row && x.casts_shadow == y.casts_shadow;
    };
    return a.rows.values().size() == b.rows.values().size() && a.order == b.order &&
           a.light_row == b.light_row && a.light_counts == b.light_counts &&
           std::ranges::equal(a.lights, b.lights, {}, &FlatLight::casts_shadow, &FlatLight::casts_shadow) &&
           std::ranges::equal(a.instances, b.instances, same_instance) &&
           std::ranges::equal(a.primitives, b.primitives, same_primitive) &&
           std::ranges::equal(a.groups, b.groups, same_group);
}

} // namespace burnish
