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

/// An array of a node's transform, as long as `usual`, which serves if it is absent. JavaScript writes NaN as
/// null, and such a number is taken from `usual` too.
template <class Value> Value check_numbers(const Element& array, Value usual) {
    if (!array) {
        return usual;
    }
    const std::span numbers(glm::value_ptr(usual), sizeof usual / sizeof(double));
    const std::vector<Element> items = array.items();
    if (items.size() != numbers.size()) {
        array.fail("has {} numbers, and needs {}", items.size(), numbers.size());
    }
    for (std::size_t i = 0; i < items.size(); ++i) {
        numbers[i] = items[i] ? items[i].precise_number() : numbers[i];
    }
    if (!std::ranges::all_of(items, &Element::operator bool)) {
        array.warn("holds null, which is read as in the identity transform");
    }
    return usual;
}

void check_placement(const Element& element, NodeSource& node) {
    node.position = check_numbers(element["translation"], glm::dvec3(0));
    Transform transform{.position = node.position, .scale = check_numbers(element["scale"], glm::dvec3(1))};
    if (const glm::vec4 xyzw = check_numbers(element["rotation"], glm::dvec4(0, 0, 0, 1));
        xyzw == glm::vec4(0)) {
        element["rotation"].warn("is all zeros, and is ignored");
    } else {
        transform.rotation = {xyzw.w, xyzw.x, xyzw.y, xyzw.z};
    }
    node.placement = transform;

    const glm::dmat4 matrix = check_numbers(element["matrix"], glm::dmat4(1));
    if (glm::distance(glm::row(matrix, 3), glm::dvec4(0, 0, 0, 1)) > 1e-4) {
        element["matrix"].warn("has a last row other than 0, 0, 0, 1, which is ignored");
    }
    // Some exporters write an identity matrix beside translation, rotation and scale.
    if (const glm::mat4 affine{glm::mat4x3(matrix)}; affine != glm::mat4(1)) {
        node.placement = affine;
        node.position = matrix[3];
    }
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
        .mesh = element["mesh"].optional_index(document.meshes.size(), "meshes"),
        .skin = element["skin"].optional_index(document.skins.size(), "skins"),
        .camera = element["camera"].optional_index(document.cameras.size(), "cameras"),
        .light = element.extension("KHR_lights_punctual")["light"].optional_index(document.lights.size(),
                                                                                  "lights"),
        .instances = check_instances(element.extension("EXT_mesh_gpu_instancing")["attributes"], document),
        .visible = element.extension("KHR_node_visibility")["visible"].boolean_or(true),
        .extras = element.extras()};
    check_placement(element, node);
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
        const glm::dvec3 earth = check_numbers(center, glm::dvec3(0));
        document.origin = {earth.x, earth.z, -earth.y};
    }
    if (!document.scenes.empty()) {
        document.default_scene = root["scene"].optional_index(document.scenes.size(), "scenes").value_or(0);
    }
}

} // namespace burnish::gltf
