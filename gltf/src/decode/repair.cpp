#include "decode/repair.hpp"

#include <burnish/core/detail/scans.hpp>

#include <fmt/format.h>
#include <glm/glm.hpp>

#include <algorithm>
#include <functional>

namespace burnish::gltf {
namespace {

template <class Vector> bool is_finite(const Vector& value) {
    return detail::are_finite(std::span<const Vector>(&value, 1));
}

template <class Vector> bool is_direction(const Vector& value) {
    return is_finite(value) && glm::vec3(value) != glm::vec3(0);
}

/// Replaces NaN and infinity with zero, and returns whether there were any.
template <class Vector> bool zero_non_finite(SharedArray<Vector>& array) {
    if (detail::are_finite(array.span())) {
        return false;
    }
    std::vector<Vector> values(array.begin(), array.end());
    std::ranges::replace_if(values, std::not_fn(is_finite<Vector>), Vector(0));
    array = std::move(values);
    return true;
}

bool zero_non_finite(MeshData& data) {
    bool found = zero_non_finite(data.colors);
    for (UvSet& set : data.uvs) {
        found |= zero_non_finite(set.coordinates);
    }
    for (JointSet& set : data.joint_sets) {
        found |= zero_non_finite(set.weights);
    }
    for (MorphTarget& target : data.morph_targets) {
        for (SharedArray<glm::vec3>* offsets : {&target.positions, &target.normals, &target.tangents}) {
            found |= zero_non_finite(*offsets);
        }
    }
    return found;
}

bool drop_partial_element(MeshData& data) {
    const std::size_t corners = data.mode == PrimitiveMode::TRIANGLES ? 3 : 2;
    const std::size_t count = data.element_count();
    if ((data.mode != PrimitiveMode::TRIANGLES && data.mode != PrimitiveMode::LINES) ||
        count % corners == 0) {
        return false;
    }
    std::vector<std::uint32_t> indices(count - count % corners);
    for (std::uint32_t i = 0; i < indices.size(); ++i) {
        indices[i] = data.indices ? data.indices[i] : i;
    }
    data.indices = std::move(indices);
    return true;
}

/// The vertices of each point, line or triangle in turn, whatever the mode.
std::vector<std::uint32_t> separate_elements(const MeshData& data) {
    if (data.has_faces()) {
        return data.triangle_list();
    }
    const std::size_t count = data.element_count();
    const bool is_joined = data.mode == PrimitiveMode::LINE_STRIP || data.mode == PrimitiveMode::LINE_LOOP;
    const auto vertex = [&](std::size_t i) {
        return data.indices ? data.indices[i] : static_cast<std::uint32_t>(i);
    };
    std::vector<std::uint32_t> list;
    for (std::size_t i = 0; i < count; ++i) {
        if (!is_joined) {
            list.push_back(vertex(i));
        } else if (i + 1 < count || data.mode == PrimitiveMode::LINE_LOOP) {
            list.insert(list.end(), {vertex(i), vertex((i + 1) % count)});
        }
    }
    return list;
}

bool drop_non_finite_positions(MeshData& data) {
    if (detail::are_finite(data.positions.span())) {
        return false;
    }
    const std::vector<std::uint32_t> all = separate_elements(data);
    std::size_t corners = 1;
    if (data.mode != PrimitiveMode::POINTS) {
        corners = data.has_faces() ? 3 : 2;
        data.mode = data.has_faces() ? PrimitiveMode::TRIANGLES : PrimitiveMode::LINES;
    }
    std::vector<std::uint32_t> kept;
    for (std::size_t first = 0; first < all.size(); first += corners) {
        const std::span element = std::span(all).subspan(first, corners);
        if (std::ranges::all_of(element,
                                [&](std::uint32_t vertex) { return is_finite(data.positions[vertex]); })) {
            kept.insert(kept.end(), element.begin(), element.end());
        }
    }
    data.indices = std::move(kept);
    data = data.without_unused_vertices();
    return true;
}

bool replace_bad_normals(MeshData& data) {
    if (std::ranges::all_of(data.normals, is_direction<glm::vec3>)) {
        return false;
    }
    if (!data.has_faces() || std::ranges::none_of(data.normals, is_direction<glm::vec3>)) {
        data.normals = {};
        return true;
    }
    const SharedArray<glm::vec3> smooth =
        Mesh::create({.positions = data.positions, .indices = data.indices, .mode = data.mode})
            ->with_smooth_normals()
            ->get_data()
            ->normals;
    std::vector<glm::vec3> normals(data.normals.size());
    for (std::size_t i = 0; i < normals.size(); ++i) {
        normals[i] = is_direction(data.normals[i]) ? data.normals[i] : smooth[i];
    }
    data.normals = std::move(normals);
    return true;
}

/// A vertex with no weight at all follows its first joint.
void normalize_weights(std::vector<JointSet>& sets) {
    if (sets.empty()) {
        return;
    }
    std::vector<double> sums(sets.front().weights.size());
    for (const JointSet& set : sets) {
        for (std::size_t i = 0; i < sums.size(); ++i) {
            sums[i] += glm::dot(glm::dvec4(glm::max(set.weights[i], 0.0f)), glm::dvec4(1));
        }
    }
    for (JointSet& set : sets) {
        const glm::vec4 fallback(&set == &sets.front() ? 1 : 0, 0, 0, 0);
        std::vector<glm::vec4> weights(sums.size());
        for (std::size_t i = 0; i < sums.size(); ++i) {
            weights[i] =
                sums[i] > 0 ? glm::vec4(glm::dvec4(glm::max(set.weights[i], 0.0f)) / sums[i]) : fallback;
        }
        set.weights = std::move(weights);
    }
}

} // namespace

std::shared_ptr<Mesh> repair(MeshData data, std::optional<std::size_t> normal_map_uvs,
                             const std::string& path, Warnings& warnings) {
    const auto warn_if = [&](bool repaired, std::string_view fault) {
        if (repaired) {
            warnings.add(fmt::format("{} {}", path, fault));
        }
    };
    warn_if(drop_partial_element(data), "ends in a partial triangle or line, which is not drawn");
    warn_if(drop_non_finite_positions(data),
            "has NaN or infinity in POSITION, and what touches those vertices is not drawn");
    warn_if(zero_non_finite(data), "has NaN or infinity in its attributes, which are read as 0");
    warn_if(replace_bad_normals(data), "has normals that are zero or NaN, which are made anew");
    normalize_weights(data.joint_sets);

    const bool bad_tangents = !std::ranges::all_of(data.tangents, is_direction<glm::vec4>);
    warn_if(bad_tangents && normal_map_uvs, "has tangents that are zero or NaN, which are made anew");
    if (bad_tangents || !data.normals) {
        data.tangents = {};
    }

    // Flat or morphed faces get no tangents: the shader's frame from screen-space derivatives suits them
    // better.
    const bool needs_tangents = normal_map_uvs && *normal_map_uvs < data.uvs.size() && !data.tangents &&
                                data.normals && data.has_faces() && data.morph_targets.empty();
    const std::shared_ptr<Mesh> mesh = Mesh::create(std::move(data));
    return needs_tangents ? mesh->with_tangents(*normal_map_uvs) : mesh;
}

} // namespace burnish::gltf
