#pragma once

#include <burnish/core/bounds.hpp>
#include <burnish/core/editable.hpp>
#include <burnish/core/enum_names.hpp>
#include <burnish/core/extras.hpp>
#include <burnish/core/shared_array.hpp>

#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <memory>
#include <string>
#include <vector>

namespace burnish {

/// How vertices join up. The numbers are those of glTF and OpenGL.
enum class PrimitiveMode : std::uint8_t {
    POINTS,
    LINES,
    LINE_LOOP,
    LINE_STRIP,
    TRIANGLES,
    TRIANGLE_STRIP,
    TRIANGLE_FAN
};
constexpr auto enum_names(PrimitiveMode) {
    return detail::names("points", "lines", "line_loop", "line_strip", "triangles", "triangle_strip",
                         "triangle_fan");
}

/// A texture stage picks its set by number or by name.
struct UvSet {
    SharedArray<glm::vec2> coordinates;
    std::string name{};
};

/// Four of the joints that move each vertex. A vertex's weights, over all sets, should sum to 1.
struct JointSet {
    SharedArray<glm::u16vec4> joints;
    SharedArray<glm::vec4> weights;
};

/// What is added to each vertex at weight 1. Any array may be absent.
struct MorphTarget {
    SharedArray<glm::vec3> positions{};
    SharedArray<glm::vec3> normals{};
    SharedArray<glm::vec3> tangents{};
};

/// A mesh's arrays. Only `positions` is needed. Front faces wind anticlockwise.
struct MeshData {
    SharedArray<glm::vec3> positions{};
    SharedArray<std::uint32_t> indices{};
    SharedArray<glm::vec3> normals{}; ///< Without them triangles are shaded flat, and points and lines unlit.
    std::vector<UvSet> uvs{};
    SharedArray<glm::vec4> colors{};   ///< Linear. They multiply the base colour.
    SharedArray<glm::vec4> tangents{}; ///< As in glTF: the bitangent is `cross(normal, xyz) * w`.
    std::vector<JointSet> joint_sets{};
    std::vector<MorphTarget> morph_targets{};
    PrimitiveMode mode = PrimitiveMode::TRIANGLES;

    bool has_faces() const { return mode >= PrimitiveMode::TRIANGLES; }

    /// How many vertices a draw call visits.
    std::size_t element_count() const { return indices ? indices.size() : positions.size(); }
    std::size_t triangle_count() const;

    /// Three indices for each triangle, whatever the mode.
    std::vector<std::uint32_t> triangle_list() const;
    /// The same shape, less the vertices that no index names. The time taken follows the indices alone.
    MeshData without_unused_vertices() const;
};

/// Bounding boxes of a mesh's parts, which give a bound for any pose without visiting a vertex.
struct MeshBounds {
    Bounds rest;
    std::vector<Bounds> morph_offsets; ///< For each morph target.
    std::vector<Bounds> joints; ///< For each joint up to the last one used: the vertices that it moves.
};

/// Geometry that any number of nodes may draw. Lengths are in metres.
class Mesh : public Editable, public std::enable_shared_from_this<Mesh>, public HasExtras {
public:
    /// Throws `std::invalid_argument` for arrays of unequal length, an index out of range, NaN or infinity.
    static std::shared_ptr<Mesh> create(MeshData data);

    /// The shapes are centred on the origin, stand along +Y, and have normals and one UV set.
    static std::shared_ptr<Mesh> box(float size = 1) { return box(glm::vec3(size)); }
    static std::shared_ptr<Mesh> box(const glm::vec3& size);
    /// `segments` go around, and `rings` from pole to pole; 0 rings means half as many as segments.
    static std::shared_ptr<Mesh> sphere(float radius = 0.5f, int segments = 32, int rings = 0);
    /// In XZ, facing +Y, with `segments` squares along each side.
    static std::shared_ptr<Mesh> plane(float size = 1, int segments = 1) {
        return plane(glm::vec2(size), segments);
    }
    static std::shared_ptr<Mesh> plane(const glm::vec2& size, int segments = 1);
    static std::shared_ptr<Mesh> cylinder(float radius = 0.5f, float height = 1, int segments = 32);
    /// A cylinder with a hemisphere on each end. `height` includes those, and so is at least twice the
    /// radius.
    static std::shared_ptr<Mesh> capsule(float radius = 0.25f, float height = 1, int segments = 32);
    static std::shared_ptr<Mesh> cone(float radius = 0.5f, float height = 1, int segments = 32);
    /// `radius` reaches the middle of the tube.
    static std::shared_ptr<Mesh> torus(float radius = 0.5f, float tube_radius = 0.2f, int segments = 32);

    const std::shared_ptr<const MeshData>& get_data() const { return data_; }
    const std::shared_ptr<const MeshBounds>& get_bounds() const { return bounds_; }

    /// Replaces the data. Start from a copy of `*get_data()`: arrays left as they were are not uploaded
    /// again.
    Mesh& update(MeshData data);
    /// For renderers, which do not build a BVH by choice for a mesh that may change in every frame.
    bool was_updated() const { return was_updated_; }

    /// A new mesh in which each triangle has its own vertices and normal.
    std::shared_ptr<Mesh> with_flat_normals() const;
    /// A new mesh whose normals are averaged over all faces that meet at a position, across UV seams.
    std::shared_ptr<Mesh> with_smooth_normals() const;
    /// A new mesh with MikkTSpace's tangents for a UV set. Triangles keep their order, and vertices on a
    /// mirror seam are split. A mesh without normals gets flat ones first.
    std::shared_ptr<Mesh> with_tangents(std::size_t uv_set = 0) const;

    std::shared_ptr<Mesh> clone() const;

private:
    Mesh() = default;

    /// A new mesh with these extras.
    std::shared_ptr<Mesh> derive(MeshData data) const;

    std::shared_ptr<const MeshData> data_;
    std::shared_ptr<const MeshBounds> bounds_;
    bool was_updated_ = false;
};

} // namespace burnish
