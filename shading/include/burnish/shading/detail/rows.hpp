/// The layout of live values, in rows of 16 bytes. The GLSL side is in shaders/common/rows.glsl.
#pragma once

#include <burnish/core/light.hpp>
#include <burnish/core/mesh.hpp>
#include <burnish/shading/appearance.hpp>
#include <burnish/shading/detail/row_structs.hpp>
#include <burnish/shading/shader_key.hpp>

#include <glm/vec4.hpp>

#include <array>
#include <span>
#include <vector>

namespace burnish::detail {

std::array<Row, 3> matrix_rows(const glm::mat4& affine);

/// A node's extra rows follow its `NodeRecord`. They begin with two for each transformed map, and end with
/// the pose.
struct ExtraRows {
    int tex_gen;
    int tessellation;
    int stroke; ///< It holds the width in pixels.
    int shape;  ///< It holds the first row of the shape's material.
    int params;

    static ExtraRows of(const SurfaceKey& key);
};
/// All that come before the parameters.
std::vector<Row> fixed_extra_rows(const Appearance& appearance, const SurfaceKey& key,
                                  std::uint32_t shape_row);
std::vector<Row> param_rows(std::span<const AppliedEffect> effects);

/// Where each factor of a table starts, in floats, and then the number of rows. None straddles two rows.
struct FactorLayout {
    std::vector<int> offsets;
    int row_count = 0;

    static FactorLayout of(std::span<const Factor> factors);
};

/// The material's own factors, then those of each lobe that it has.
std::vector<Row> material_rows(const PbrMaterial& material);

/// The largest nits that a material emits, from rows that begin with its own.
glm::vec3 emission_in(std::span<const Row> material_rows);

LightRecord light_record(const LightValues& light, const glm::mat4& world, bool casts_shadow);

/// Each joint's matrix, then an identity for joints past the end.
std::vector<Row> joint_rows(std::span<const glm::mat4> joints);

/// One row, and one for each morph target.
std::vector<Row> pose_rows(const MeshData& mesh, std::span<const float> morph_weights,
                           std::uint32_t first_joint_row, std::size_t joint_count);

/// A mesh's joints, weights and morph targets, as shaders/mesh/deform.glsl reads them.
std::vector<Row> deformation_rows(const MeshData& mesh);

/// How many arrays each morph target takes there.
int morphed_array_count(const MeshData& mesh);

} // namespace burnish::detail
