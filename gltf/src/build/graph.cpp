#include "build/build.hpp"

#include <burnish/core/skin.hpp>

namespace burnish::gltf {
namespace {

Look make_look(const MaterialSource& source, const Decoded& decoded) {
    Look look{.material = source.material};
    for (const MapSource& map : source.maps) {
        if (const std::shared_ptr<Texture>& texture = decoded.textures[map.texture]) {
            look.maps.push_back({map.stage, texture});
        }
        if (map.transform) {
            look.uv_transforms[map.stage.mode] = *map.transform;
        }
    }
    return look;
}

std::shared_ptr<Node> make_node(const NodeSource& source) {
    std::shared_ptr<Node> node = Node::create(source.name);
    node->set_visible(source.visible).set_extras(source.extras);
    if (const auto* transform = std::get_if<Transform>(&source.placement)) {
        node->set_rotation(transform->rotation).set_scale(transform->scale);
    } else {
        node->set_matrix(std::get<glm::mat4>(source.placement));
    }
    node->set_precise_position(source.position);
    return node;
}

class GraphBuilder {
public:
    GraphBuilder(const Document& document, const Decoded& decoded, Accessors& accessors, Contents& contents)
        : document_(document), decoded_(decoded), accessors_(accessors), contents_(contents),
          nodes_(document.nodes.size()) {
        for (const MaterialSource& material : document.materials) {
            states_.push_back(contents.looks.emplace_back(make_look(material, decoded)).apply_to({}));
        }
    }

    Graph build(const Selection& selection, bool with_lights) && {
        for (const Index index : selection.nodes) {
            at_node(index, [&] { nodes_[index] = make_node(document_.nodes[index]); });
            graph_.groups[{Collection::NODES, index}] = {nodes_[index]};
        }
        for (const Index index : selection.nodes) {
            const NodeSource& source = document_.nodes[index];
            if (source.parent) {
                nodes_[*source.parent]->add(nodes_[index]);
            } else {
                graph_.roots.push_back(nodes_[index]);
            }
            if (!selection.is_drawn[index]) {
                continue;
            }
            if (source.mesh) {
                at_node(index, [&] { add_mesh(index, *source.mesh); });
            }
            if (source.camera) {
                add_copy(index, *document_.cameras[*source.camera], {Collection::CAMERAS, *source.camera});
            }
            if (source.light && with_lights) {
                add_copy(index, *document_.lights[*source.light], {Collection::LIGHTS, *source.light});
            }
        }
        contents_.cameras = members_of<Camera>(Collection::CAMERAS);
        contents_.lights = members_of<Light>(Collection::LIGHTS);
        return std::move(graph_);
    }

private:
    /// core/ rejects values that would overflow, but cannot name the glTF element, so its path is added here.
    static void at_node(Index index, const std::function<void()>& action) {
        try {
            action();
        } catch (const std::invalid_argument& error) {
            throw LoadError(fmt::format("nodes[{}]: {}", index, error.what()));
        }
    }

    template <class Class> std::vector<std::shared_ptr<Class>> members_of(Collection collection) const {
        std::vector<std::shared_ptr<Class>> members;
        for (const auto& [key, group] : graph_.groups) {
            if (key.collection != collection) {
                continue;
            }
            for (const std::weak_ptr<Node>& member : group) {
                members.push_back(std::static_pointer_cast<Class>(member.lock()));
            }
        }
        return members;
    }

    void add_copy(Index holder, const Node& prototype, const GroupKey& key) {
        const std::shared_ptr<Node> leaf = nodes_[holder]->add(prototype.clone());
        if (leaf->get_name().empty()) {
            leaf->set_name(nodes_[holder]->get_name());
        }
        graph_.groups[key].push_back(leaf);
    }

    void add_mesh(Index holder, Index mesh_index) {
        const NodeSource& source = document_.nodes[holder];
        const MeshSource& mesh = document_.meshes[mesh_index];
        for (std::size_t i = 0; i < mesh.primitives.size(); ++i) {
            const Primitive& primitive = mesh.primitives[i];
            const std::shared_ptr<Mesh>& geometry = decoded_.meshes[mesh_index][i];
            contents_.uses_default_look |= primitive.material + 1 == states_.size();
            for (const std::shared_ptr<Node>& leaf : make_leaves(source.instances)) {
                leaf->set_name(mesh.name).set_mesh(geometry).set_state(states_[primitive.material]);
                if (source.skin && !geometry->get_data()->joint_sets.empty()) {
                    leaf->set_skin(skin_for(*source.skin, *geometry, primitive));
                }
                if (!mesh.weights.empty()) {
                    leaf->set_morph_weights(source.weights.value_or(mesh.weights));
                    graph_.groups[{Collection::NODES, holder, true}].push_back(leaf);
                    if (!source.weights) {
                        graph_.groups[{Collection::MESHES, mesh_index, true}].push_back(leaf);
                    }
                }
                contents_.parts.push_back(
                    {nodes_[holder]->add(leaf), primitive.material, variant_looks_of(primitive)});
            }
        }
    }

    /// Adds a mesh's leaves once, or once for each EXT_mesh_gpu_instancing transform. The renderer instances
    /// them again.
    std::vector<std::shared_ptr<Node>> make_leaves(const Attributes& instances) {
        std::vector<std::shared_ptr<Node>> leaves(
            instances.empty() ? 1 : document_.accessors[instances.begin()->second].count);
        std::ranges::generate(leaves, [] { return Node::create(); });
        for (const auto& [name, accessor] : instances) {
            const SharedArray<glm::vec4> values = accessors_.get_finite<glm::vec4>(accessor);
            for (std::size_t i = 0; i < leaves.size(); ++i) {
                const glm::vec4& value = values[i];
                if (name == "TRANSLATION") {
                    leaves[i]->set_position(value);
                }
                if (name == "ROTATION") {
                    leaves[i]->set_rotation({value.w, value.x, value.y, value.z});
                }
                if (name == "SCALE") {
                    leaves[i]->set_scale(value);
                }
            }
        }
        return leaves;
    }

    std::shared_ptr<const std::map<Index, Index>> variant_looks_of(const Primitive& primitive) {
        if (primitive.variant_materials.empty()) {
            return nullptr;
        }
        std::shared_ptr<const std::map<Index, Index>>& looks = variant_looks_[&primitive];
        if (!looks) {
            looks = std::make_shared<const std::map<Index, Index>>(primitive.variant_materials);
        }
        return looks;
    }

    std::shared_ptr<const Skin> skin_for(Index index, const Mesh& mesh, const Primitive& primitive) {
        const SkinSource& source = document_.skins[index];
        if (const std::size_t used = mesh.get_bounds()->joints.size(); used > source.joints.size()) {
            throw LoadError(fmt::format("{} uses joint {}, but skins[{}] has {} joints", primitive.path,
                                        used - 1, index, source.joints.size()));
        }
        std::shared_ptr<Skin>& skin = skins_[index];
        if (skin) {
            return skin;
        }
        skin = std::make_shared<Skin>();
        const SharedArray<glm::mat4> matrices =
            source.inverse_bind_matrices ? accessors_.get_finite<glm::mat4>(*source.inverse_bind_matrices)
                                         : SharedArray<glm::mat4>();
        for (std::size_t i = 0; i < source.joints.size(); ++i) {
            skin->joints.push_back(nodes_[source.joints[i]]);
            skin->inverse_bind_matrices.emplace_back(matrices ? glm::mat4x3(matrices[i]) : glm::mat4x3(1));
        }
        return skin;
    }

    const Document& document_;
    const Decoded& decoded_;
    Accessors& accessors_;
    Contents& contents_;
    std::vector<RenderState> states_; ///< One for each look, shared by its leaves.
    std::vector<std::shared_ptr<Node>> nodes_;
    std::map<Index, std::shared_ptr<Skin>> skins_;
    std::map<const Primitive*, std::shared_ptr<const std::map<Index, Index>>> variant_looks_;
    Graph graph_;
};

} // namespace

Graph build_graph(const Document& document, const Selection& selection, const Decoded& decoded,
                  Accessors& accessors, bool with_lights, Contents& contents) {
    return GraphBuilder(document, decoded, accessors, contents).build(selection, with_lights);
}

} // namespace burnish::gltf
