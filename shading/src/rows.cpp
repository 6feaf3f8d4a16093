#include <burnish/shading/detail/rows.hpp>

#include <glm/gtc/matrix_access.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace burnish::detail {
namespace {

Row bits(const glm::vec4& floats) { return std::bit_cast<Row>(floats); }

void append_factors(const FactorSet& set, std::vector<Row>& rows) {
    const FactorLayout layout = FactorLayout::of(set.get_factors());
    const std::size_t first = rows.size();
    rows.resize(first + layout.row_count, Row(0));
    for (std::size_t i = 0; i < layout.offsets.size(); ++i) {
        const Row value = bits(set.get_factor_values()[i]);
        for (int c = 0; c < set.get_factors()[i].width; ++c) {
            rows[first + layout.offsets[i] / 4][layout.offsets[i] % 4 + c] = value[c];
        }
    }
}

std::size_t deformation_stride(const MeshData& mesh) {
    return 2 * mesh.joint_sets.size() + morphed_array_count(mesh) * mesh.morph_targets.size();
}

} // namespace

std::array<Row, 3> matrix_rows(const glm::mat4& affine) {
    return {bits(glm::row(affine, 0)), bits(glm::row(affine, 1)), bits(glm::row(affine, 2))};
}

ExtraRows ExtraRows::of(const SurfaceKey& key) {
    const int tex_gen = 2 * static_cast<int>(std::ranges::count(key.maps, true, &MapKey::transformed));
    const int tessellation = tex_gen + (key.tex_gen == TexGenMode::OFF ? 0 : 2);
    const int stroke = tessellation + (key.tessellated ? 1 : 0);
    const int shape = stroke + (key.stroke == Stroke::NONE ? 0 : 1);
    return {tex_gen, tessellation, stroke, shape, shape + (key.has_shape_material ? 1 : 0)};
}

std::vector<Row> fixed_extra_rows(const Appearance& appearance, const SurfaceKey& key,
                                  std::uint32_t shape_row) {
    std::vector<Row> rows;
    for (const Map& map : appearance.maps) {
        if (map.uv_matrix && key.maps.at(index_of(map.stage.mode)).transformed) {
            rows.push_back(bits({glm::row(*map.uv_matrix, 0), 0}));
            rows.push_back(bits({glm::row(*map.uv_matrix, 1), 0}));
        }
    }
    if (const TexGen& tex_gen = appearance.tex_gen; key.tex_gen != TexGenMode::OFF) {
        rows.push_back(bits({tex_gen.density, tex_gen.sharpness, index_of(tex_gen.space), tex_gen.radius}));
        rows.push_back(bits({index_of(tex_gen.axis), 0, 0, 0}));
    }
    if (appearance.tessellation && key.tessellated) {
        rows.push_back(bits({appearance.tessellation->level, appearance.tessellation->edge_length, 0, 0}));
    }
    if (const RenderMode& mode = appearance.render_mode; key.stroke != Stroke::NONE) {
        rows.push_back(bits(glm::vec4(key.stroke == Stroke::POINT ? mode.point_size : mode.line_width)));
    }
    if (key.has_shape_material) {
        rows.emplace_back(shape_row);
    }
    return rows;
}

std::vector<Row> param_rows(std::span<const AppliedEffect> effects) {
    std::vector<Row> rows;
    for (const AppliedEffect& applied : effects) {
        for (std::size_t param = 0; param < applied.effect->code()->params.size(); ++param) {
            const ParamValue value = applied.value_of(param);
            const bool is_whole = type_of(value) == ParamType::INT || type_of(value) == ParamType::BOOL;
            const std::vector<double> numbers = numbers_of(value);
            for (std::size_t i = 0; i < numbers.size(); ++i) {
                Row& row = i % 4 == 0 ? rows.emplace_back(0) : rows.back();
                row[static_cast<int>(i % 4)] = is_whole ? static_cast<int>(numbers[i])
                                                        : std::bit_cast<int>(static_cast<float>(numbers[i]));
            }
        }
    }
    return rows;
}

FactorLayout FactorLayout::of(std::span<const Factor> factors) {
    FactorLayout layout;
    layout.offsets.reserve(factors.size());
    int next = 0;
    for (const Factor& factor : factors) {
        if (next + factor.width > 4 * layout.row_count) {
            next = 4 * layout.row_count++;
        }
        layout.offsets.push_back(next);
        next += factor.width;
    }
    return layout;
}

std::vector<Row> material_rows(const PbrMaterial& material) {
    std::vector<Row> rows;
    append_factors(material, rows);
    for (const LobeKind kind : enumerators<LobeKind>()) {
        if (const std::shared_ptr<Lobe>& lobe = material.get_lobe(kind)) {
            append_factors(*lobe, rows);
        }
    }
    return rows;
}

glm::vec3 emission_in(std::span<const Row> material_rows) {
    const auto offset_of = [](std::string_view name) {
        const std::span<const Factor> factors = PbrMaterial::factor_table();
        return FactorLayout::of(factors)
            .offsets[std::ranges::find(factors, name, &Factor::name) - factors.begin()];
    };
    static const int color = offset_of("emissive");
    static const int strength = offset_of("emissive_strength");
    const auto at = [&](int offset) { return std::bit_cast<float>(material_rows[offset / 4][offset % 4]); };
    return glm::vec3(at(color), at(color + 1), at(color + 2)) * at(strength);
}

LightRecord light_record(const LightValues& light, const glm::mat4& world, bool casts_shadow) {
    const double length = glm::length(glm::dvec3(world[2]));
    const glm::vec3 toward_light = length > 0 ? glm::vec3(glm::dvec3(world[2]) / length) : glm::vec3(0, 0, 1);
    // The cone is KHR_lights_punctual's reference formula. Its least width is smaller here, for narrow beams.
    const double outer = std::cos(glm::radians<double>(light.outer_angle));
    const double cone_scale = 1 / std::max(std::cos(glm::radians<double>(light.inner_angle)) - outer, 1e-5);
    const float inverse_range2 = light.range ? 1 / (*light.range * *light.range) : 0;
    const glm::vec2 cone =
        light.kind == LightKind::SPOT ? glm::vec2(-outer * cone_scale, cone_scale) : glm::vec2(1, 0);
    return {.power = light.color * light.intensity,
            .cone_offset = cone.x,
            .axis = toward_light,
            .cone_scale = cone.y,
            .position = world[3],
            .inverse_range2 = inverse_range2,
            .decay = light.decay,
            .casts_shadow = casts_shadow ? 1U : 0U};
}

std::vector<Row> joint_rows(std::span<const glm::mat4> joints) {
    std::vector<Row> rows;
    rows.reserve(3 * joints.size() + 3);
    for (const glm::mat4& joint : joints) {
        std::ranges::copy(matrix_rows(joint), std::back_inserter(rows));
    }
    std::ranges::copy(matrix_rows(glm::mat4(1)), std::back_inserter(rows));
    return rows;
}

std::vector<Row> pose_rows(const MeshData& mesh, std::span<const float> morph_weights,
                           std::uint32_t first_joint_row, std::size_t joint_count) {
    std::vector<Row> rows(1 + mesh.morph_targets.size(), Row(0));
    std::uint32_t active = 0;
    for (std::size_t target = 0; target < std::min(morph_weights.size(), mesh.morph_targets.size());
         ++target) {
        if (morph_weights[target] != 0) {
            rows[++active] = {target, std::bit_cast<std::uint32_t>(morph_weights[target]), 0, 0};
        }
    }
    rows[0] = {first_joint_row, joint_count, deformation_stride(mesh), active};
    return rows;
}

int morphed_array_count(const MeshData& mesh) {
    int count = 0;
    for (const MorphTarget& target : mesh.morph_targets) {
        count = std::max({count, 1, target.normals ? 2 : 0, target.tangents ? 3 : 0});
    }
    return count;
}

std::vector<Row> deformation_rows(const MeshData& mesh) {
    const int arrays = morphed_array_count(mesh);
    std::vector<Row> rows;
    rows.reserve(deformation_stride(mesh) * mesh.positions.size());
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        for (const JointSet& set : mesh.joint_sets) {
            rows.emplace_back(set.joints[vertex]);
            rows.push_back(bits(set.weights[vertex]));
        }
        for (const MorphTarget& target : mesh.morph_targets) {
            const std::array offsets{&target.positions, &target.normals, &target.tangents};
            for (const SharedArray<glm::vec3>* array : std::span(offsets).first(arrays)) {
                rows.push_back(*array ? bits({(*array)[vertex], 0}) : Row(0));
            }
        }
    }
    return rows;
}

} // namespace burnish::detail
