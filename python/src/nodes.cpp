// Nodes and groups.
#include "arrays.hpp"
#include "attribs.hpp"
#include "node_keywords.hpp"

#include <fmt/format.h>

namespace burnish::python {
namespace {

void set_label(Node& node, std::optional<std::int64_t> label) {
    if (label && !std::in_range<std::uint32_t>(*label)) {
        throw py::value_error(fmt::format("label must be from 0 to 4294967295, not {}", *label));
    }
    node.set_label(label);
}

void bind_placement(Class<Node>& node) {
    def_parameter<glm::dvec3>(node, "position", &Node::get_precise_position, &Node::set_precise_position,
                              "Metres, in the parent's space. They are kept as doubles.");
    def_parameter<glm::quat>(node, "rotation", &Node::get_rotation, &Node::set_rotation,
                             "A quaternion (x, y, z, w).");
    def_parameter<Factors<3>>(node, "scale", &Node::get_scale,
                              py::overload_cast<const glm::vec3&>(&Node::set_scale),
                              "Three numbers, or one for all.");
    def_parameter<glm::dmat4>(node, "matrix", &Node::get_matrix, &burnish::detail::set_matrix,
                              "To the parent's space, for column vectors. It keeps shear.");
    node.def_property_readonly("world_matrix", &Node::get_world_matrix, "To the world, for column vectors.")
        .def("set_euler", chained(&Node::set_euler), "yaw"_a = 0.0, "pitch"_a = 0.0, "roll"_a = 0.0,
             "Turns about Y, then the new X, then the new Z, in degrees.")
        .def(
            "look_at",
            [](Node& self, const glm::dvec3& target, const glm::vec3& up) {
                burnish::detail::look_at(self, target, up);
                return Self<Node>{self};
            },
            "target"_a, "up"_a = py::make_tuple(0, 1, 0), "Points -Z at a place in the world.")
        .def(
            "bounds", [](const Node& self)->Hinted<"numpy.typing.NDArray[numpy.float32] | None"> {
                const std::optional<Bounds> box = self.bounds();
                return {share(box ? SharedArray<glm::vec3>{box->min, box->max} : SharedArray<glm::vec3>())};
            },
            "The lowest and highest corner, in the world, of the visible and posed vertices, or None.");
}

void bind_hierarchy(Class<Node>& node) {
    node.def_property_readonly(
            "parent", [](const Node& self) { return maybe(self.get_parent()); },
            "A node does not keep its parent alive.")
        .def_property_readonly("children", &Node::get_children, "A new list.")
        .def("add", &Node::add<Node>, "child"_a.none(false),
             "Returns the child. Raises if it has a parent already, or is an ancestor of this node.")
        .def("detach", chained(&Node::detach), "Takes this node from its parent, if it has one.")
        .def("walk", &Node::walk, "This node and all below it, parents first.")
        .def("find", &Node::find, "name"_a,
             "The first node with that name, else the first that matches it as a glob. Raises KeyError.")
        .def("find_all", &Node::find_all, "glob"_a, "Every node whose name matches.");
    def_copy(node, "Copies the subtree, and shares its meshes, materials and textures.");
}

void bind_materials_of(Class<Node>& node) {
    const auto get = [](const Node& self) { return maybe(get_material(self)); };
    constexpr const char* doc =
        "The node's own material. Unless the node has set them, culling and blending follow it.";
    node.def_property(
            "material", get,
            [](Node& self, const Maybe<PbrMaterial>& material) {
                set_material(self, material.value_or(nullptr));
            },
            doc)
        .def("get_material", get, doc)
        .def(
            "set_material",
            [](Node& self, const Maybe<PbrMaterial>& material, int priority) {
                return Self<Node>{set_material(self, material.value_or(nullptr), priority)};
            },
            "material"_a, "priority"_a = 0, doc)
        .def(
            "override_material",
            [](Node& self, std::shared_ptr<PbrMaterial> material, bool keep_textures, bool keep_shape) {
                return Self<Node>{override_material(self, std::move(material), keep_textures, keep_shape)};
            },
            "material"_a.none(false), "keep_textures"_a = false, "keep_shape"_a = false,
            "Repaints the whole subtree until `clear_override()`.\n\nWith `keep_shape`, each surface keeps "
            "its alpha, cut-outs and sidedness, so ids and depth stay as they were.")
        .def("clear_override", chained(&Node::clear_override), "Undoes `override_material`.");
}

void bind_state_of(Class<Node>& node) {
    def_parameter<RenderState>(node, "state", &Node::get_state, &Node::set_state,
                               "The node's own attributes.");
    node.def_property_readonly("net_state", &Node::get_net_state, "The state with all that it inherits.")
        .def(
            "set_attrib",
            [](Node& self, std::shared_ptr<RenderAttrib> attrib, int priority) {
                return Self<Node>{self.set_attrib(std::move(attrib), priority)};
            },
            "attrib"_a.none(false), "priority"_a = 0,
            "A child's attribute replaces its ancestor's, unless that has the higher priority.")
        .def(
            "get_attrib",
            [](const Node& self, const AttribClass& type) { return find_attrib(self.get_state(), type); },
            "cls"_a, "The node's own attribute of that class, or None.")
        .def(
            "clear_attrib",
            [](Node& self, const AttribClass& type) {
                return Self<Node>{self.set_state(without_attrib(self.get_state(), type))};
            },
            "cls"_a, "Takes the node's own attribute of that class away.")
        .def(
            "set_texture",
            [](Node& self, const StageArgument& stage, const Maybe<Texture>& texture, int priority) {
                return Self<Node>{texture ? self.set_texture(stage_of(stage), *texture, priority)
                                          : self.clear_texture(stage_of(stage).mode)};
            },
            "stage"_a, "texture"_a, "priority"_a = 0,
            "Gives the subtree a map for a stage or a mode, such as 'modulate'. None takes it away.")
        .def(
            "get_texture",
            [](const Node& self, const StageArgument& stage) {
                return maybe(self.get_texture(stage_of(stage).mode));
            },
            "stage"_a = "modulate", "The node's own texture for that mode, or None.")
        .def(
            "set_uv_transform",
            [](Node& self, const std::optional<StageArgument>& stage, const Factors<2>& scale, float rotation,
               const glm::vec2& pivot, const glm::vec2& offset) {
                return Self<Node>{self.set_uv_transform(mode_of(stage), {scale, rotation, pivot, offset})};
            },
            "stage"_a = py::none(), py::kw_only(), "scale"_a = 1.0, "rotation"_a = 0.0,
            "pivot"_a = py::make_tuple(0, 0), "offset"_a = py::make_tuple(0, 0),
            "Scales the UVs, rotates them about the pivot, and offsets them. None means every stage.");
}

void bind_effects_of(Class<Node>& node) {
    node.def(
            "add_effect",
            [](Node& self, const std::shared_ptr<Effect>& effect, const py::kwargs& overrides) {
                return Self<Node>{add_effect(self, effect, read_params(*effect, overrides))};
            },
            "effect"_a.none(false), py::pos_only(),
            "Gives the subtree an effect, after those that it has. Keywords override its parameters, also "
            "where it has the effect already.")
        .def(
            "reset_effect",
            [](Node& self, const Effect& effect, const py::args& names) {
                return Self<Node>{
                    reset_effect(self, effect, py::list(names).cast<std::vector<std::string>>())};
            },
            "effect"_a,
            "Makes the node follow the effect again in the named parameters, or with no names in all.")
        .def(
            "remove_effect",
            [](Node& self, const Effect& effect) { return Self<Node>{remove_effect(self, effect)}; },
            "effect"_a, "Takes one of the node's own effects away.");
}

void bind_node(py::module_& module) {
    Class<Node> node(module, "Node", "A place in the scene graph, which may draw one mesh.");
    with_node_keywords<std::string>(
        as_constructor(node), [](std::string name) { return Node::create(std::move(name)); }, "name"_a = "",
        py::kw_only());
    def_parameter<std::string>(
        node, "name", [](const Node& self) { return decode(self.get_name()); }, &Node::set_name,
        "What `find` looks for.");
    def_parameter<Maybe<Mesh>>(
        node, "mesh", [](const Node& self) { return maybe(self.get_mesh()); },
        [](Node& self, const Maybe<Mesh>& mesh) { self.set_mesh(mesh.value_or(nullptr)); }, "What it draws.");
    def_parameter<std::vector<float>>(
        node, "morph_weights",
        [](const Node& self) {
            return FloatArray{py::reinterpret_steal<py::object>(make_vector(self.get_morph_weights()))};
        },
        &Node::set_morph_weights, "One for each of the mesh's morph targets. Missing ones are 0.");
    def_parameter<bool>(node, "visible", &Node::get_visible, &Node::set_visible,
                        "False hides the whole subtree.");
    def_parameter<bool>(node, "casts_shadow", &Node::get_casts_shadow, &Node::set_casts_shadow,
                        "False holds for the whole subtree.");
    def_parameter<std::optional<std::int64_t>>(
        node, "label", &Node::get_label, set_label,
        "Your 32-bit number for segmentation. With None, the nearest ancestor's serves, else 0.");
    node.def_property_readonly("id", &Node::get_id, "Unique, and never 0.")
        .def("__repr__", [](const py::object& self) {
            return py::str("<{} {!r}>").format(py::type::of(self).attr("__name__"), self.attr("name"));
        });
    def_extras(node);
    bind_placement(node);
    bind_hierarchy(node);
    bind_materials_of(node);
    bind_state_of(node);
    bind_effects_of(node);
}

void bind_group(py::module_& module) {
    py::class_<NodeGroup> group(module, "NodeGroup",
                                "Reads and writes the local transforms of many nodes in one call.");
    group.def(py::init<std::vector<std::shared_ptr<Node>>>(), "nodes"_a)
        .def_property_readonly("nodes", &NodeGroup::get_nodes, "A new list.")
        .def("__len__", [](const NodeGroup& self) { return self.get_nodes().size(); });
    def_parameter<ArrayLike>(
        group, "positions",
        [](const NodeGroup& self) { return FloatArray{share(SharedArray(self.get_positions()))}; },
        [](NodeGroup& self, const ArrayLike& positions) {
            self.set_positions(read_vectors<3>("positions", positions.object));
        },
        "(N, 3).");
    def_parameter<ArrayLike>(
        group, "matrices", [](const NodeGroup& self) { return FloatArray{share(self.get_matrices())}; },
        [](NodeGroup& self, const ArrayLike& matrices) {
            self.set_matrices(read_matrices("matrices", matrices.object));
        },
        "(N, 4, 4).");
}

} // namespace

void NodeKeywords::apply_to(Node& node) const {
    if (matrix && (position || rotation || scale)) {
        throw py::value_error("give matrix, or position, rotation and scale, but not both");
    }
    if (mesh) {
        node.set_mesh(*mesh);
    }
    if (material) {
        set_material(node, *material);
    }
    if (position) {
        node.set_precise_position(*position);
    }
    if (rotation) {
        node.set_rotation(*rotation);
    }
    if (scale) {
        node.set_scale(*scale);
    }
    if (matrix) {
        burnish::detail::set_matrix(node, *matrix);
    }
    if (casts_shadow) {
        node.set_casts_shadow(*casts_shadow);
    }
    set_label(node.set_visible(visible), label);
}

void bind_nodes(py::module_& module) {
    bind_node(module);
    bind_group(module);
}

} // namespace burnish::python
