#include "check/selection.hpp"

#include "model/choose.hpp"

#include <algorithm>
#include <ranges>

namespace burnish::gltf {
namespace {

std::vector<Index> parents_first(const std::vector<NodeSource>& nodes, std::vector<Index> pending) {
    std::vector<Index> order;
    std::ranges::reverse(pending);
    while (!pending.empty()) {
        const NodeSource& node = nodes[order.emplace_back(pending.back())];
        pending.pop_back();
        pending.insert(pending.end(), node.children.rbegin(), node.children.rend());
    }
    return order;
}

std::vector<Index> roots_of(const Document& document) {
    std::vector<Index> roots;
    for (Index node = 0; node < document.nodes.size(); ++node) {
        if (!document.nodes[node].parent) {
            roots.push_back(node);
        }
    }
    return roots;
}

void select_nodes(const Document& document, const std::vector<Index>& listed, Selection& selection) {
    std::vector<Index> root_of(document.nodes.size());
    std::vector<Index> needed = listed;
    std::set<Index> skins;
    selection.is_drawn.resize(document.nodes.size());
    for (const Index node : listed) {
        selection.is_drawn[node] = true;
    }
    for (const Index index : parents_first(document.nodes, roots_of(document))) {
        const NodeSource& node = document.nodes[index];
        root_of[index] = node.parent ? root_of[*node.parent] : index;
        if (node.parent && selection.is_drawn[*node.parent]) {
            selection.is_drawn[index] = true;
        }
        if (!selection.is_drawn[index] || !node.mesh) {
            continue;
        }
        selection.meshes.insert(*node.mesh);
        if (node.skin && skins.insert(*node.skin).second) {
            std::ranges::copy(document.skins[*node.skin].joints, std::back_inserter(needed));
        }
    }
    std::vector<Index> roots;
    std::vector<bool> is_listed(document.nodes.size());
    for (const Index node : needed) {
        if (!is_listed[root_of[node]]) {
            is_listed[root_of[node]] = true;
            roots.push_back(root_of[node]);
        }
    }
    selection.nodes = parents_first(document.nodes, roots);
}

void select_textures(const Document& document, Selection& selection) {
    const auto use = [&](Index material) {
        for (const MapSource& map : document.materials[material].maps) {
            selection.textures.insert(map.texture);
        }
    };
    for (const Index mesh : selection.meshes) {
        for (const Primitive& primitive : document.meshes[mesh].primitives) {
            use(primitive.material);
            std::ranges::for_each(primitive.variant_materials | std::views::values, use);
        }
    }
}

/// Adds up what decoding will take, from the counts that the file states.
class Estimator {
public:
    Estimator(const Document& document, LoadBudget& budget) : document_(document), budget_(budget) {}

    void add(const Primitive& primitive) {
        const Index positions = primitive.attributes.at("POSITION");
        if (!accessors_.contains(positions)) {
            budget_.vertices.take(document_.accessors[positions].count, primitive.path);
        }
        add(primitive.attributes);
        for (const Attributes& target : primitive.targets) {
            add(target);
        }
        add(primitive.indices);
        // Primitives may share accessors, and each may still need a copy with its own tangents or numbering.
        const std::uint64_t elements = document_.accessors[primitive.indices.value_or(positions)].count;
        budget_.decoded_bytes.take(elements * sizeof(glm::vec4), primitive.path);
        const std::uint64_t vertices = std::min(elements, document_.accessors[positions].count);
        for (std::size_t i = 0; i < primitive.targets.size(); ++i) {
            budget_.decoded_bytes.take(vertices * sizeof(glm::vec3), primitive.path);
        }
    }

    void add(const NodeSource& node, Index index) {
        const std::string path = fmt::format("nodes[{}]", index);
        budget_.nodes.take((node.camera ? 1 : 0) + (node.light ? 1 : 0), path);
        // Each node has a copy of its camera's and its light's extras.
        budget_.decoded_bytes.take((node.camera ? document_.cameras[*node.camera]->get_extras().size() : 0) +
                                       (node.light ? document_.lights[*node.light]->get_extras().size() : 0),
                                   path);
        if (!node.mesh) {
            return;
        }
        const MeshSource& mesh = document_.meshes[*node.mesh];
        const std::uint64_t copies =
            node.instances.empty() ? 1 : document_.accessors[node.instances.begin()->second].count;
        for (std::size_t i = 0; i < mesh.primitives.size(); ++i) {
            budget_.nodes.take(copies, path);
            budget_.decoded_bytes.take(copies * mesh.weights.size() * sizeof(float), path);
        }
        add(node.instances);
        if (node.skin) {
            add(document_.skins[*node.skin].inverse_bind_matrices);
        }
    }

    void add(const Attributes& attributes) {
        for (const Index accessor : attributes | std::views::values) {
            add(accessor);
        }
    }

    void add(std::optional<Index> index) {
        if (!index || !accessors_.insert(*index).second) {
            return;
        }
        const Accessor& accessor = document_.accessors[*index];
        budget_.decoded_bytes.take(accessor.count * accessor.format.width * sizeof(float),
                                   fmt::format("accessors[{}]", *index));
    }

private:
    const Document& document_;
    LoadBudget& budget_;
    std::set<Index> accessors_;
};

void charge(const Document& document, const Selection& selection, LoadBudget& budget) {
    Estimator estimator(document, budget);
    for (const Index mesh : selection.meshes) {
        for (const Primitive& primitive : document.meshes[mesh].primitives) {
            estimator.add(primitive);
        }
    }
    for (const Index node : selection.nodes) {
        if (selection.is_drawn[node]) {
            estimator.add(document.nodes[node], node);
        }
    }
    for (const AnimationSource& animation : document.animations) {
        for (const ChannelSource& channel : animation.channels) {
            estimator.add(channel.input);
            estimator.add(channel.output);
        }
    }
    for (Index view = 0; view < document.views.size(); ++view) {
        if (const std::optional<Meshopt>& meshopt = document.views[view].meshopt) {
            budget.decoded_bytes.take(meshopt->count * meshopt->stride, fmt::format("bufferViews[{}]", view));
        }
    }
}

} // namespace

Selection select(Document& document, const std::optional<NameOrIndex>& scene, LoadBudget& budget) {
    if (document.nodes.empty()) {
        for (Index mesh = 0; mesh < document.meshes.size(); ++mesh) {
            document.nodes.push_back({.name = document.meshes[mesh].name, .mesh = mesh});
        }
        if (!scene) {
            document.default_scene.reset();
        }
    }
    const std::optional<Index> chosen =
        scene ? choose("scene", *scene, document.asset.scenes) : document.default_scene;
    Selection selection;
    select_nodes(document, chosen ? document.scenes[*chosen].roots : roots_of(document), selection);
    selection.extras = chosen ? document.scenes[*chosen].extras : "";
    select_textures(document, selection);
    charge(document, selection, budget);
    return selection;
}

} // namespace burnish::gltf
