#include "write/geometry_writer.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace burnish::gltf {
namespace {

glm::vec3 unit_normal(const glm::vec3& normal) {
    const double length = glm::length(glm::dvec3(normal));
    if (std::abs(length - 1) < 1e-6) {
        return normal;
    }
    return length > 0 ? glm::vec3(glm::dvec3(normal) / length) : glm::vec3(0, 1, 0);
}

glm::vec4 unit_tangent(const glm::vec4& tangent) { return {unit_normal(tangent), tangent.w < 0 ? -1 : 1}; }

glm::vec4 unit_color(const glm::vec4& color) { return glm::clamp(color, 0.0f, 1.0f); }

/// glTF lets a vertex name each joint once, with weights that sum to 1, and joint 0 where the weight is 0.
void tidy_influences(std::span<std::uint16_t> joints, std::span<float> weights) {
    float sum = 0;
    for (std::size_t i = 0; i < joints.size(); ++i) {
        const float weight = std::max(std::exchange(weights[i], 0), 0.0f);
        weights[std::ranges::find(joints, joints[i]) - joints.begin()] += weight;
        sum += weight;
    }
    if (sum == 0) {
        sum = weights[0] = 1;
    }
    for (std::size_t i = 0; i < joints.size(); ++i) {
        weights[i] /= sum;
        joints[i] = weights[i] > 0 ? joints[i] : 0;
    }
}

} // namespace

template <class T>
Index GeometryWriter::write_array(const SharedArray<T>& array, T (*repair)(const T&), bool with_bounds) {
    const auto [entry, is_new] = arrays_.try_emplace({array.identity(), repair != nullptr, with_bounds});
    if (is_new) {
        std::vector<T> repaired;
        if (repair) {
            std::ranges::transform(array, std::back_inserter(repaired), repair);
        }
        const Format format{std::is_same_v<T, glm::u16vec4> ? ComponentType::UINT16 : ComponentType::FLOAT,
                            T::length()};
        entry->second =
            writer_.add_accessor(std::as_bytes(repair ? std::span<const T>(repaired) : array.span()), format,
                                 array.size(), ViewTarget::VERTICES, with_bounds);
    }
    return entry->second;
}

Index GeometryWriter::write_indices(const MeshData& mesh) {
    const bool is_short = mesh.positions.size() < 0xFFFF; // 0xFFFF is the primitive restart index.
    const auto [entry, is_new] = arrays_.try_emplace({mesh.indices.identity(), is_short, false});
    if (is_new) {
        const std::vector<std::uint16_t> shorts(mesh.indices.begin(),
                                                is_short ? mesh.indices.end() : mesh.indices.begin());
        entry->second = writer_.add_accessor(is_short ? std::as_bytes(std::span(shorts))
                                                      : std::as_bytes(mesh.indices.span()),
                                             {is_short ? ComponentType::UINT16 : ComponentType::UINT32},
                                             mesh.indices.size(), ViewTarget::INDICES);
    }
    return entry->second;
}

Index GeometryWriter::write_zeros(std::size_t width, std::size_t count) {
    const auto [entry, is_new] = zeros_.try_emplace({width, count});
    if (is_new) {
        entry->second =
            writer_.add_accessor({}, {ComponentType::FLOAT, width}, count, ViewTarget::VERTICES, true);
    }
    return entry->second;
}

Json GeometryWriter::write_joint_sets(const MeshData& mesh) {
    const auto [entry, is_new] = joint_sets_.try_emplace(&mesh, Json::object());
    const std::size_t sets = mesh.joint_sets.size();
    if (!is_new || sets == 0) {
        return entry->second;
    }
    std::vector<std::vector<glm::u16vec4>> joints(sets);
    std::vector<std::vector<glm::vec4>> weights(sets);
    std::vector<glm::u16vec4> vertex_joints(sets);
    std::vector<glm::vec4> vertex_weights(sets);
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        for (std::size_t set = 0; set < sets; ++set) {
            vertex_joints[set] = mesh.joint_sets[set].joints[vertex];
            vertex_weights[set] = mesh.joint_sets[set].weights[vertex];
        }
        tidy_influences({&vertex_joints[0].x, 4 * sets}, {&vertex_weights[0].x, 4 * sets});
        for (std::size_t set = 0; set < sets; ++set) {
            joints[set].push_back(vertex_joints[set]);
            weights[set].push_back(vertex_weights[set]);
        }
    }
    for (std::size_t set = 0; set < sets; ++set) {
        entry->second[fmt::format("JOINTS_{}", set)] = write_array(SharedArray(std::move(joints[set])));
        entry->second[fmt::format("WEIGHTS_{}", set)] = write_array(SharedArray(std::move(weights[set])));
    }
    return entry->second;
}

Json GeometryWriter::write_morph_target(const MorphTarget& target, const MeshData& mesh) {
    Json json{{"POSITION", target.positions ? write_array<glm::vec3>(target.positions, nullptr, true)
                                            : write_zeros(3, mesh.positions.size())}};
    if (target.normals && mesh.normals) {
        json["NORMAL"] = write_array(target.normals);
    }
    if (target.tangents && mesh.tangents) {
        json["TANGENT"] = write_array(target.tangents);
    }
    return json;
}

const MeshData& GeometryWriter::with_tangents(const MeshData& mesh, std::size_t uv_set) {
    if ((mesh.tangents && mesh.normals) || mesh.triangle_count() == 0) {
        return mesh; // NOLINT(bugprone-return-const-ref-from-parameter): the nodes own every mesh
    }
    std::shared_ptr<const MeshData>& made = with_tangents_[{&mesh, uv_set}];
    if (!made) {
        MeshData padded = mesh;
        padded.uvs.resize(std::max(mesh.uvs.size(), uv_set + 1),
                          {std::vector(mesh.positions.size(), glm::vec2(0))});
        made = Mesh::create(std::move(padded))->with_tangents(uv_set)->get_data();
    }
    return *made;
}

Json GeometryWriter::write(const MeshData& mesh, std::size_t uv_sets, std::size_t morph_targets) {
    Json attributes = write_joint_sets(mesh);
    attributes["POSITION"] = write_array<glm::vec3>(mesh.positions, nullptr, true);
    if (mesh.normals) {
        attributes["NORMAL"] = write_array(mesh.normals, unit_normal);
    }
    if (mesh.tangents) {
        attributes["TANGENT"] = write_array(mesh.tangents, unit_tangent);
    }
    if (mesh.colors) {
        attributes["COLOR_0"] = write_array(mesh.colors, unit_color);
    }
    for (std::size_t set = 0; set < std::max(uv_sets, mesh.uvs.size()); ++set) {
        attributes[fmt::format("TEXCOORD_{}", set)] = set < mesh.uvs.size()
                                                          ? write_array(mesh.uvs[set].coordinates)
                                                          : write_zeros(2, mesh.positions.size());
    }
    Json primitive{{"attributes", std::move(attributes)}};
    if (mesh.indices) {
        primitive["indices"] = write_indices(mesh);
    }
    if (mesh.mode != PrimitiveMode::TRIANGLES) {
        primitive["mode"] = mesh.mode;
    }
    for (std::size_t i = 0; i < morph_targets; ++i) {
        primitive["targets"].push_back(
            write_morph_target(i < mesh.morph_targets.size() ? mesh.morph_targets[i] : MorphTarget(), mesh));
    }
    return primitive;
}

} // namespace burnish::gltf
