#pragma once

#include <burnish/shading/detail/row_structs.hpp>

#include <span>
#include <vector>

namespace burnish {

struct EmissiveTriangle {
    std::array<glm::vec3, 3> corners; ///< Anticlockwise at the front.
    glm::vec3 nits;
    std::uint32_t flags;          ///< The `instance_flag` bits of its instance.
    std::uint32_t emission_index; ///< Into the emission rows that follow the tree.
};

/// The rows of a tree over the triangles and of the triangles themselves, as shaders/trace/emitters.glsl
/// reads them. There must be a triangle.
std::vector<detail::Row> make_light_tree(std::span<const EmissiveTriangle> triangles);

} // namespace burnish
