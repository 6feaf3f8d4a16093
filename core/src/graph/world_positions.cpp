// Visits the posed vertices of a subtree, for bounds and framing.
#include <burnish/core/detail/framing.hpp>
#include <burnish/core/detail/posed_triangles.hpp>

#include "graph/joints.hpp"

#include <burnish/core/detail/precise.hpp>

#include <algorithm>

namespace burnish {
namespace {

using VertexList = std::vector<std::uint32_t>;
using PositionVisitor = std::function<void(std::span<const glm::vec3>)>;

VertexList marked_vertices(const std::vector<bool>& marks) {
    VertexList vertices;
    for (std::uint32_t vertex = 0; vertex < marks.size(); ++vertex) {
        if (marks[vertex]) {
            vertices.push_back(vertex);
        }
    }
    return vertices;
}

/// Primitives often share one array of positions and each draw a part of it.
VertexList indexed_vertices(const MeshData& data) {
    std::vector<bool> used(data.positions.size(), !data.indices);
    for (const std::uint32_t index : data.indices) {
        used[index] = true;
    }
    return marked_vertices(used);
}

bool spans_area(const glm::dvec3& a, const glm::dvec3& b) { return glm::cross(a, b) != glm::dvec3(0); }

/// The corners of the triangles that are not degenerate at these positions.
VertexList corners_with_area(const MeshData& data, std::span<const glm::vec3> positions) {
    const VertexList corners = data.triangle_list();
    std::vector<bool> used(positions.size());
    for (std::size_t i = 0; i < corners.size(); i += 3) {
        const glm::dvec3 first = positions[corners[i]];
        if (spans_area(glm::dvec3(positions[corners[i + 1]]) - first,
                       glm::dvec3(positions[corners[i + 2]]) - first)) {
            used[corners[i]] = used[corners[i + 1]] = used[corners[i + 2]] = true;
        }
    }
    return marked_vertices(used);
}

/// Whether the matrix maps all space onto a line or a point.
bool collapses_faces(const glm::dmat3& matrix) {
    return !spans_area(matrix[0], matrix[1]) && !spans_area(matrix[1], matrix[2]) &&
           !spans_area(matrix[2], matrix[0]);
}

bool is_hidden_by(const RenderState& net_state, const MeshData& data) {
    return std::ranges::any_of(net_state.get_attribs(), [&](const PrioritizedAttrib& entry) {
        return entry.attrib->hides(net_state, data);
    });
}

glm::vec3 morphed_position(const MeshData& data, std::span<const float> weights, std::uint32_t vertex) {
    glm::vec3 position = data.positions[vertex];
    for (std::size_t i = 0; i < std::min(weights.size(), data.morph_targets.size()); ++i) {
        if (const auto& offsets = data.morph_targets[i].positions; offsets && weights[i] != 0) {
            position += offsets[vertex] * weights[i];
        }
    }
    return position;
}

glm::vec3 skinned_position(const MeshData& data, std::span<const glm::mat4> joints, std::uint32_t vertex,
                           const glm::vec4& rest) {
    glm::vec4 sum(0);
    for (const JointSet& set : data.joint_sets) {
        for (int i = 0; i < 4; ++i) {
            sum += joint_or_rest(joints, set.joints[vertex][i]) * rest * set.weights[vertex][i];
        }
    }
    return sum;
}

/// Gives the position of each vertex of a node's mesh.
class PosedVertices {
public:
    PosedVertices(const Node& node, const glm::mat4& world, WorldMatrices& worlds)
        : data_(*node.get_mesh()->get_data()), weights_(node.get_morph_weights()), world_(world),
          joints_(is_skinned(node) ? joint_matrices(*node.get_skin(), worlds) : std::vector<glm::mat4>()) {}

    glm::vec3 operator()(std::uint32_t vertex) const {
        const glm::vec4 rest(morphed_position(data_, weights_, vertex), 1);
        return joints_.empty() ? glm::vec3(world_ * rest) : skinned_position(data_, joints_, vertex, rest);
    }

private:
    const MeshData& data_;
    std::span<const float> weights_;
    glm::mat4 world_;
    std::vector<glm::mat4> joints_;
};

class VertexWalk {
public:
    enum Kind : std::uint8_t { ALL, DRAWN, FIRST_DRAWN };

    explicit VertexWalk(Kind kind, const glm::dvec3& origin = glm::dvec3(0))
        : kind_(kind), origin_(origin), worlds_(origin) {}

    /// Returns whether it has visited anything.
    bool run(const Node& root, const PositionVisitor& visit) {
        struct Inherited {
            detail::Affine world{1};
            RenderState state{};
        };
        const Node* parent = root.parent_link();
        bool has_visited = false;
        traverse(root,
                 parent ? Inherited{detail::world_matrix_of(parent), parent->get_net_state()} : Inherited(),
                 [&](const Node& node, const Inherited& above) -> std::optional<Inherited> {
                     if (!node.get_visible() || (kind_ == FIRST_DRAWN && has_visited)) {
                         return std::nullopt;
                     }
                     Inherited own{detail::compose(above.world, node),
                                   kind_ == ALL ? RenderState() : node.inherit(above.state)};
                     if (node.get_mesh() && !is_hidden_by(own.state, *node.get_mesh()->get_data())) {
                         place(node, detail::relative_to(origin_, own.world));
                         has_visited |= !positions_.empty();
                         visit(positions_);
                     }
                     return own;
                 });
        return has_visited;
    }

private:
    /// Fills `positions_`.
    void place(const Node& node, const glm::mat4& world) {
        const MeshData& data = *node.get_mesh()->get_data();
        const PosedVertices position_of(node, world, worlds_);
        const auto into = std::back_inserter(positions_);
        positions_.clear();
        if (kind_ == ALL || !data.has_faces()) {
            std::ranges::transform(indexed(data), into, position_of);
        } else if (is_skinned(node) || !node.get_morph_weights().empty()) {
            posed_.resize(data.positions.size());
            for (const std::uint32_t vertex : indexed(data)) {
                posed_[vertex] = position_of(vertex);
            }
            std::ranges::transform(corners_with_area(data, posed_), into,
                                   [&](std::uint32_t vertex) { return posed_[vertex]; });
        } else if (!collapses_faces(glm::mat3(world))) {
            std::ranges::transform(with_area(data), into, position_of);
        }
    }

    const VertexList& indexed(const MeshData& data) {
        const auto [entry, is_new] = indexed_.try_emplace(&data);
        return is_new ? entry->second = indexed_vertices(data) : entry->second;
    }

    const VertexList& with_area(const MeshData& data) {
        const auto [entry, is_new] = with_area_.try_emplace(&data);
        return is_new ? entry->second = corners_with_area(data, data.positions.span()) : entry->second;
    }

    Kind kind_;
    glm::dvec3 origin_;
    WorldMatrices worlds_;
    std::unordered_map<const MeshData*, VertexList> indexed_;
    std::unordered_map<const MeshData*, VertexList> with_area_; ///< At rest.
    std::vector<glm::vec3> posed_;                              ///< For each of a mesh's vertices.
    std::vector<glm::vec3> positions_;
};

} // namespace

void visit_world_positions(const Node& root, const PositionVisitor& visit) {
    VertexWalk(VertexWalk::ALL).run(root, visit);
}

MeshData detail::posed_triangles(const Node& root) {
    const Affine own = world_matrix_of(&root);
    const glm::mat3 to_own = glm::inverse(glm::dmat3(own));
    WorldMatrices worlds(own[3]);
    std::vector<glm::vec3> positions;
    std::vector<std::uint32_t> indices;
    traverse(root, 0, [&](const Node& node, int) {
        if (node.get_visible() && node.get_mesh() && node.get_mesh()->get_data()->has_faces()) {
            const MeshData& data = *node.get_mesh()->get_data();
            const glm::mat4 world = worlds.of(node);
            const PosedVertices position_of(node, world, worlds);
            std::ranges::transform(data.triangle_list(), std::back_inserter(indices),
                                   [&](std::uint32_t index) { return index + positions.size(); });
            for (std::uint32_t vertex = 0; vertex < data.positions.size(); ++vertex) {
                positions.push_back(to_own * position_of(vertex));
            }
        }
        return node.get_visible() ? std::optional(0) : std::nullopt;
    });
    MeshData mesh;
    mesh.positions = std::move(positions);
    mesh.indices = std::move(indices);
    return mesh;
}

bool detail::can_draw(const Node& root) {
    return VertexWalk(VertexWalk::FIRST_DRAWN).run(root, [](std::span<const glm::vec3>) {});
}

glm::dvec3 detail::framing_origin(const Node& root) {
    const Node* first = nullptr;
    traverse(root, 0, [&](const Node& node, int) {
        first = !first && node.get_visible() && node.get_mesh() ? &node : first;
        return first || !node.get_visible() ? std::nullopt : std::optional(0);
    });
    const bool follows_joint = first && is_skinned(*first);
    return origin_near(
        world_matrix_of(follows_joint ? first->get_skin()->joints.front().lock().get() : first)[3]);
}

void detail::visit_framed_positions(const Node& root, const glm::dvec3& origin,
                                    const PositionVisitor& visit) {
    if (!VertexWalk(VertexWalk::DRAWN, origin).run(root, visit)) {
        VertexWalk(VertexWalk::ALL, origin).run(root, visit);
    }
}

Bounds detail::framed_bounds(const Node& root, const glm::dvec3& origin) {
    Bounds box;
    visit_framed_positions(root, origin,
                           [&](std::span<const glm::vec3> positions) { box.extend(Bounds::of(positions)); });
    return box;
}

glm::dvec3 detail::framed_centre(const Node& root) {
    const glm::dvec3 origin = framing_origin(root);
    return origin + glm::dvec3(framed_bounds(root, origin).center());
}

} // namespace burnish
