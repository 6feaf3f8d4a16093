// Tangents as Mikkelsen defines them ("Simulation of Wrinkled Surfaces Revisited", 2008), which is the
// frame that normal maps are baked in. Corners share a tangent if they have the same position, normal,
// UV and handedness. It is the mean of their faces' directions of growing u, each projected into the
// normal's plane and weighted by the face's angle in that plane.
#include <burnish/core/detail/require.hpp>
#include <burnish/core/mesh.hpp>

#include "geometry/vertices.hpp"

#include <array>
#include <limits>
#include <optional>

namespace burnish {
namespace {

struct FaceFrame {
    glm::dvec3 along_u;
    bool mirrored;
};

/// A vertex has one slot for each handedness.
std::size_t slot_of(std::uint32_t vertex, bool mirrored) {
    return 2 * std::size_t{vertex} + (mirrored ? 1 : 0);
}

glm::dvec3 reject(const glm::dvec3& vector, const glm::dvec3& normal) {
    return vector - normal * glm::dot(normal, vector);
}

glm::vec3 any_perpendicular(const glm::vec3& normal) {
    return normalize_or(reject(std::abs(normal.x) < 0.9f ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0), normal),
                        {1, 0, 0});
}

class TangentBuilder {
public:
    TangentBuilder(const MeshData& data, std::size_t uv_set)
        : data_(data), uvs_(data.uvs[uv_set].coordinates), corners_(data.triangle_list()),
          welded_(weld_vertices()), sums_(2 * data.positions.size(), glm::vec3(0)) {
        for (std::size_t first = 0; first < corners_.size(); first += 3) {
            faces_.push_back(face_frame(first));
        }
        for (std::size_t corner = 0; corner < corners_.size(); ++corner) {
            accumulate(corner);
        }
    }

    /// Vertices keep their indices. One that is used with both handednesses is duplicated at the end.
    MeshData build() const {
        constexpr std::uint32_t unused = std::numeric_limits<std::uint32_t>::max();
        std::vector<std::uint32_t> sources(data_.positions.size());
        std::iota(sources.begin(), sources.end(), 0U);
        std::vector<glm::vec4> tangents(sources.size(), glm::vec4(1, 0, 0, 1));
        std::vector<std::uint32_t> vertex_of_slot(2 * sources.size(), unused);
        std::vector<std::uint32_t> indices(corners_.size());

        for (std::size_t corner = 0; corner < corners_.size(); ++corner) {
            const std::uint32_t source = corners_[corner];
            const bool mirrored = is_mirrored(corner);
            std::uint32_t& vertex = vertex_of_slot[slot_of(source, mirrored)];
            if (vertex == unused) {
                vertex = source;
                if (vertex_of_slot[slot_of(source, !mirrored)] != unused) {
                    vertex = static_cast<std::uint32_t>(sources.size());
                    sources.push_back(source);
                    tangents.emplace_back();
                }
                const glm::vec3 sum = sums_[slot_of(welded_[source], mirrored)];
                tangents[vertex] = {normalize_or(sum, any_perpendicular(normal_at(source))),
                                    mirrored ? -1 : 1};
            }
            indices[corner] = vertex;
        }
        MeshData result = detail::gather_vertices(data_, sources);
        result.indices = std::move(indices);
        result.tangents = std::move(tangents);
        return result;
    }

private:
    glm::vec3 normal_at(std::uint32_t vertex) const { return normalize_or(data_.normals[vertex], {0, 0, 1}); }

    std::vector<std::uint32_t> weld_vertices() const {
        std::vector<std::array<float, 8>> keys(data_.positions.size());
        for (std::size_t i = 0; i < keys.size(); ++i) {
            const glm::vec3 p = data_.positions[i];
            const glm::vec3 n = data_.normals[i];
            keys[i] = {p.x, p.y, p.z, n.x, n.y, n.z, uvs_[i].x, uvs_[i].y};
        }
        return weld(keys);
    }

    /// A face's tangent frame, or nothing if the face has no area in UV space.
    std::optional<FaceFrame> face_frame(std::size_t first) const {
        const std::uint32_t origin = corners_[first];
        const glm::dvec3 edge1 = data_.positions[corners_[first + 1]] - data_.positions[origin];
        const glm::dvec3 edge2 = data_.positions[corners_[first + 2]] - data_.positions[origin];
        const glm::dvec2 uv1 = uvs_[corners_[first + 1]] - uvs_[origin];
        const glm::dvec2 uv2 = uvs_[corners_[first + 2]] - uvs_[origin];
        const double area = uv1.x * uv2.y - uv1.y * uv2.x;
        if (area == 0) {
            return std::nullopt;
        }
        // v grows downward, so an unmirrored face has a negative area.
        return FaceFrame{.along_u = (edge1 * uv2.y - edge2 * uv1.y) / area, .mirrored = area > 0};
    }

    void accumulate(std::size_t corner) {
        const std::optional<FaceFrame>& face = faces_[corner / 3];
        if (!face) {
            return;
        }
        const std::uint32_t vertex = corners_[corner];
        const glm::dvec3 normal = normal_at(vertex);
        const auto edge = [&](std::size_t step) {
            const std::uint32_t other = corners_[corner / 3 * 3 + (corner + step) % 3];
            return reject(data_.positions[other] - data_.positions[vertex], normal);
        };
        sums_[slot_of(welded_[vertex], face->mirrored)] +=
            normalize_or(reject(face->along_u, normal), glm::vec3(0)) * angle_between(edge(1), edge(2));
    }

    /// A face without a frame borrows that of its neighbours.
    bool is_mirrored(std::size_t corner) const {
        if (const std::optional<FaceFrame>& face = faces_[corner / 3]) {
            return face->mirrored;
        }
        const std::uint32_t vertex = welded_[corners_[corner]];
        return sums_[slot_of(vertex, false)] == glm::vec3(0) && sums_[slot_of(vertex, true)] != glm::vec3(0);
    }

    const MeshData& data_;
    SharedArray<glm::vec2> uvs_;
    std::vector<std::uint32_t> corners_;
    std::vector<std::uint32_t> welded_;
    std::vector<std::optional<FaceFrame>> faces_;
    std::vector<glm::vec3> sums_;
};

} // namespace

std::shared_ptr<Mesh> Mesh::with_tangents(std::size_t uv_set) const {
    detail::require(data_->has_faces(), "only a mesh of triangles can be given tangents");
    detail::require(uv_set < data_->uvs.size(), "tangents need uvs, and the mesh has no such set");
    const std::shared_ptr<const MeshData> source = data_->normals ? data_ : with_flat_normals()->data_;
    return derive(TangentBuilder(*source, uv_set).build());
}

} // namespace burnish
