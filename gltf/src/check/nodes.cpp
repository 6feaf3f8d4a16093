// Skins, nodes and scenes.
#include "check/check.hpp"

#include <glm/gtc/matrix_access.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <unordered_set>

namespace burnish::gltf {
namespace {

SkinSource check_skin(const Element& element, std::size_t node_count, const Document& document) {
    SkinSource skin;
    for (const Element& joint : element["joints"].items()) {
        skin.joints.push_back(joint.index(node_count, "nodes"));
    }
    if (const Element matrices = element["inverseBindMatrices"]) {
        const Index index = skin.inverse_bind_matrices.emplace(accessor_of_width(matrices, document, 16, 16));
        if (const std::uint64_t count = document.accessors[index].count; count < skin.joints.size()) {
            matrices.fail("has {} matrices for {} joints", count, skin.joints.size());
        }
    }
    return skin;
}

glm::mat4 check_matrix(const Element& element) {
    const glm::mat4 matrix = glm::make_mat4(element.numbers(16).data());
    if (glm::distance(glm::row(matrix, 3), glm::vec4(0, 0, 0, 1)) > 1e-4f) {
        element.warn("has a last row other than 0, 0, 0, 1, which is ignored");
    }
    return {glm::mat4x3(matrix)};
}

/// Three numbers of an array whose length has been checked.
glm::dvec3 precise_vector(const Element& array, std::size_t first) {
    const std::vector<Element> items = array.items();
    return {items[first].precise_number(), items[first + 1].precise_number(),
            items[first + 2].precise_number()};
}

Transform check_transform(const Element& element) {
    Transform transform;
    if (const Element translation = element["translation"]) {
        transform.position = glm::make_vec3(translation.numbers(3).data());
    }
    if (const Element scale = element["scale"]) {
        transform.scale = glm::make_vec3(scale.numbers(3).data());
    }
    if (const Element rotation = element["rotation"]) {
        const Numbers xyzw = rotation.numbers(4);
        if (xyzw == Numbers(4, 0.0f)) {
            rotation.warn("is all zeros, and is ignored");
        } else {
            transform.rotation = {xyzw[3], xyzw[0], xyzw[1], xyzw[2]};
        }
    }
    return transform;
}

Attributes check_instances(const Element& element, const Document& document) {
    Attributes attributes;
    for (const auto& [name, width] : {std::pair("TRANSLATION", 3U), {"ROTATION", 4U}, {"SCALE", 3U}}) {
        if (const Element reference = element[name]) {
            attributes[name] = accessor_of_width(reference, document, width, width);
        }
    }
    for (const auto& [name, accessor] : attributes) {
        if (document.accessors[accessor].count != document.accessors[attributes.begin()->second].count) {
            element[name].fail("has another number of elements than {}", attributes.begin()->first);
        }
    }
    if (std::ranges::count(element.keys(), "_COLOR_0") > 0) {
        element["_COLOR_0"].warn("is ignored: instances have their material's colour");
    }
    return attributes;
}

NodeSource check_node(const Element& element, std::size_t node_count, const Document& document) {
    NodeSource node{
        .name = element["name"].text_or_empty(),
        .placement = check_transform(element),
        .mesh = element["mesh"].optional_index(document.meshes.size(), "meshes"),
        .skin = element["skin"].optional_index(document.skins.size(), "skins"),
        .camera = element["camera"].optional_index(document.cameras.size(), "cameras"),
        .light = element.extension("KHR_lights_punctual")["light"].optional_index(document.lights.size(),
                                                                                  "lights"),
        .instances = check_instances(element.extension("EXT_mesh_gpu_instancing")["attributes"], document),
        .visible = element.extension("KHR_node_visibility")["visible"].boolean_or(true),
        .extras = element.extras()};
    if (const Element translation = element["translation"]) {
        node.position = precise_vector(translation, 0);
    }
    if (const Element matrix = element["matrix"]) {
        // Some exporters write an identity matrix beside translation, rotation and scale.
        if (const glm::mat4 value = check_matrix(matrix); value != glm::mat4(1)) {
            node.placement = value;
            node.position = precise_vector(matrix, 12);
        }
    }
    for (const Element& child : element["children"].items()) {
        node.children.push_back(child.index(node_count, "nodes"));
    }
    if (const Element weights = element["weights"]; weights && node.mesh) {
        Numbers& values = node.weights.emplace();
        for (const Element& weight : weights.items()) {
            values.push_back(weight.number());
        }
        values.resize(std::min(values.size(), document.meshes[*node.mesh].weights.size()));
    }
    return node;
}

/// Cycle detection: as each node has at most one parent, those that no root reaches are in or below a cycle.
void check_trees(std::span<const Element> elements, std::vector<NodeSource>& nodes) {
    for (Index parent = 0; parent < nodes.size(); ++parent) {
        for (const Index child : nodes[parent].children) {
            if (const std::optional<Index> other = std::exchange(nodes[child].parent, parent)) {
                elements[child].fail("is a child of both nodes[{}] and nodes[{}]", *other, parent);
            }
        }
    }
    std::vector<bool> reached(nodes.size());
    std::vector<Index> pending;
    for (Index node = 0; node < nodes.size(); ++node) {
        if (!nodes[node].parent) {
            pending.push_back(node);
        }
    }
    while (!pending.empty()) {
        const Index node = pending.back();
        pending.pop_back();
        reached[node] = true;
        pending.insert(pending.end(), nodes[node].children.begin(), nodes[node].children.end());
    }
    if (const auto lost = std::ranges::find(reached, false); lost != reached.end()) {
        elements[lost - reached.begin()].fail("is in or below a cycle of nodes");
    }
}

std::vector<Index> check_scene(const Element& element, const Document& document) {
    std::vector<Index> roots;
    std::unordered_set<Index> seen;
    for (const Element& reference : element["nodes"].items()) {
        const Index node = reference.index(document.nodes.size(), "nodes");
        if (document.nodes[node].parent) {
            reference.warn("is nodes[{}], which has a parent and stays below it", node);
        }
        if (seen.insert(node).second) {
            roots.push_back(node);
        }
    }
    return roots;
}

} // namespace

void check_nodes(const Element& root, Document& document, LoadBudget& budget) {
    const std::vector<Element> nodes = root["nodes"].items();
    budget.nodes.take(nodes.size(), "the number of nodes");
    document.nodes.reserve(nodes.size());
    for (const Element& skin : root["skins"].items()) {
        document.skins.push_back(check_skin(skin, nodes.size(), document));
    }
    for (const Element& node : nodes) {
        document.nodes.push_back(check_node(node, nodes.size(), document));
    }
    check_trees(nodes, document.nodes);
    for (const Element& scene : root["scenes"].items()) {
        document.scenes.push_back({check_scene(scene, document), scene.extras()});
        document.asset.scenes.push_back(scene["name"].text_or_empty());
    }
    if (const Element center = root.extension("CESIUM_RTC")["center"]) {
        // It is Earth-centred with Z up, and 3D Tiles turns a glTF's Y into that Z.
        center.numbers(3);
        const glm::dvec3 earth = precise_vector(center, 0);
        document.origin = {earth.x, earth.z, -earth.y};
    }
    if (!document.scenes.empty()) {
        document.default_scene = root["scene"].optional_index(document.scenes.size(), "scenes").value_or(0);
    }
}

} // namespace burnish::gltf
