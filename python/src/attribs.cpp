#include "attribs.hpp"

#include <fmt/format.h>

namespace burnish::python {
namespace {

void bind_stage(py::module_& module) {
    py::class_<TextureStage> stage(module, "TextureStage",
                                   "What a map means, and the UV set that it is read with.");
    stage
        .def(py::init<StageMode, TextureStage::Texcoord>(), "mode"_a = "modulate", "texcoord"_a = 0,
             "`texcoord` is a UV set's number or name.")
        .def_readonly("mode", &TextureStage::mode, "What the map means.")
        .def_readonly("texcoord", &TextureStage::texcoord, "The UV set's number or name.")
        .def(
            "__eq__",
            [](const TextureStage& self, const py::object& other) {
                return py::isinstance<TextureStage>(other) && self == other.cast<TextureStage>();
            },
            "other"_a)
        .def("__hash__",
             [](const TextureStage& self) { return py::hash(py::make_tuple(self.mode, self.texcoord)); })
        .def("__repr__", [](const TextureStage& self) {
            return fmt::format("TextureStage('{}', {})", to_string(self.mode),
                               std::string(py::repr(py::cast(self.texcoord))));
        });
    for (const StageMode mode : enumerators<StageMode>()) {
        stage.attr(fmt::format("M_{}", to_string(mode)).c_str()) = mode;
    }
}

void bind_texture_attrib(py::module_& module) {
    using Textures = py::typing::Dict<StageArgument, std::shared_ptr<Texture>>;
    Class<TextureAttrib, RenderAttrib>(
        module, "TextureAttrib",
        "At most one texture for each stage mode. These merge down the graph mode by mode.")
        .def(py::init([](const Textures& textures) {
                 std::vector<TextureBinding> bindings;
                 for (const auto& [stage, texture] : textures) {
                     bindings.push_back(
                         {stage_of(stage.cast<StageArgument>()), texture.cast<std::shared_ptr<Texture>>()});
                 }
                 return shared(TextureAttrib::create(bindings));
             }),
             "textures"_a = py::dict(), "From stages, or their modes, to textures.")
        .def_static(
            "off", [] { return shared(TextureAttrib::off()); }, "Drops inherited textures.")
        .def(
            "with_texture",
            [](const TextureAttrib& self, const StageArgument& stage, std::shared_ptr<Texture> texture,
               int priority) {
                return shared(self.with_texture({stage_of(stage), std::move(texture), priority}));
            },
            "stage"_a, "texture"_a, "priority"_a = 0, "A new attribute that has this texture too.")
        .def(
            "without_texture",
            [](const TextureAttrib& self, const StageArgument& stage) {
                return shared(self.without_texture(stage_of(stage).mode));
            },
            "stage"_a, "A new attribute that lacks this mode.")
        .def_property_readonly(
            "textures",
            [](const TextureAttrib& self) {
                py::typing::Dict<TextureStage, std::shared_ptr<Texture>> textures;
                for (const TextureBinding& binding : self.get_bindings()) {
                    textures[py::cast(TextureStage(binding.stage))] = binding.texture;
                }
                return textures;
            },
            "From stages to textures.")
        .def_property_readonly("is_off", &TextureAttrib::is_off, "Whether it drops inherited textures.");
}

void bind_tex_matrix_attrib(py::module_& module) {
    Class<TexMatrixAttrib, RenderAttrib>(
        module, "TexMatrixAttrib",
        "For each stage mode, a 3x3 matrix that multiplies (u, v, 1). An ancestor's applies after it.")
        .def(py::init([](const std::optional<StageArgument>& stage, const glm::mat3& matrix) {
                 return shared(TexMatrixAttrib::create(mode_of(stage), matrix));
             }),
             "stage"_a, "matrix"_a, "A stage of None means every stage.")
        .def(
            "with_matrix",
            [](const TexMatrixAttrib& self, const std::optional<StageArgument>& stage,
               const glm::mat3& matrix) { return shared(self.with_matrix(mode_of(stage), matrix)); },
            "stage"_a, "matrix"_a, "A new attribute that has this matrix too.")
        .def(
            "get_matrix",
            [](const TexMatrixAttrib& self, const StageArgument& stage) {
                return self.get_matrix(stage_of(stage).mode);
            },
            "stage"_a, "None if the stage has none.");
}

void bind_plain_attribs(py::module_& module) {
    Class<PbrMaterialAttrib, RenderAttrib>(module, "PbrMaterialAttrib",
                                           "How a material reaches a node. The material stays live.")
        .def(py::init<std::shared_ptr<PbrMaterial>>(), "material"_a)
        .def_property_readonly("material", &PbrMaterialAttrib::get_material, "The material.");
    Class<CullFaceAttrib, RenderAttrib>(module, "CullFaceAttrib",
                                        "Which faces are not drawn. Without this attribute, the back ones.")
        .def(py::init<CullMode>(), "mode"_a)
        .def_property_readonly("mode", &CullFaceAttrib::get_mode, "The faces.");
    Class<TransparencyAttrib, RenderAttrib>(module, "TransparencyAttrib",
                                            "What a surface's alpha does. Without this attribute, nothing.")
        .def(py::init<TransparencyMode>(), "mode"_a)
        .def_property_readonly("mode", &TransparencyAttrib::get_mode, "The way of blending.");
    Class<ColorScaleAttrib, RenderAttrib>(
        module, "ColorScaleAttrib",
        "A tint on the base colour, and an opacity. It multiplies down the graph.")
        .def(py::init<Color<4>>(), "color"_a)
        .def_property_readonly("color", &ColorScaleAttrib::get_color, "Linear RGBA.");
    Class<DepthTestAttrib, RenderAttrib>(
        module, "DepthTestAttrib",
        "How a surface's distance must compare with that of what is drawn already.")
        .def(py::init<DepthTest, bool>(), "comparison"_a = "less_equal", "write"_a = true)
        .def_property_readonly("comparison", &DepthTestAttrib::get_comparison, "The test.")
        .def_property_readonly("write", &DepthTestAttrib::get_write,
                               "Whether the surface hides what is drawn later.");
}

template <class Attrib, class Settings, class Value>
void def_setting(Class<Attrib, RenderAttrib>& attrib, const char* name, Value Settings::* member,
                 const char* doc) {
    attrib.def_property_readonly(
        name, [member](const Attrib& self) { return for_python(self.get_settings().*member); }, doc);
}

void bind_surface_attribs(py::module_& module) {
    bind_enum<TexGenMode>(module, "How maps are projected onto a surface.");
    bind_enum<Space>(module, "OBJECT moves and turns with the node. Both are in metres.");
    bind_enum<Axis>(module, "One of a space's three.");
    Class<TexGenAttrib, RenderAttrib> tex_gen(
        module, "TexGenAttrib", "Projects every map onto the surface, which then needs no UVs.");
    tex_gen.def(
        py::init([](TexGenMode mode, float density, float sharpness, Space space, Axis axis, float radius) {
            return shared(TexGenAttrib::create({mode, density, sharpness, space, axis, radius}));
        }),
        "mode"_a = "triplanar", py::kw_only(), "density"_a = 1.0, "sharpness"_a = 4.0, "space"_a = "object",
        "axis"_a = "y", "radius"_a = 0.5);
    def_setting(tex_gen, "mode", &TexGen::mode, "The projection.");
    def_setting(tex_gen, "density", &TexGen::density, "Repeats a metre.");
    def_setting(tex_gen, "sharpness", &TexGen::sharpness,
                "Of the blend between the three planes: an exponent.");
    def_setting(tex_gen, "space", &TexGen::space, "What the maps are fixed to.");
    def_setting(tex_gen, "axis", &TexGen::axis, "The plane's normal, or the axis of the cylinder or sphere.");
    def_setting(tex_gen, "radius", &TexGen::radius, "Where a cylinder or sphere has that density.");

    Class<TessellationAttrib, RenderAttrib> tessellation(
        module, "TessellationAttrib", "Cuts triangles on the GPU, before effects move their vertices.");
    tessellation.def(py::init([](int level, float edge_length) {
                         return shared(TessellationAttrib::create({level, edge_length}));
                     }),
                     "level"_a = 16, py::kw_only(), "edge_length"_a = 0.0);
    def_setting(tessellation, "level", &Tessellation::level,
                "Into how many parts an edge is cut at most, up to 64.");
    def_setting(tessellation, "edge_length", &Tessellation::edge_length,
                "Metres. Cutting stops at parts of this length.");

    Class<ShellAttrib, RenderAttrib>(
        module, "ShellAttrib",
        "Draws each mesh a second time, with this state alone, no shadow and no labels.")
        .def(py::init<RenderState>(), "state"_a)
        .def_property_readonly(
            "state", [](const ShellAttrib& self) { return self.get_state(); }, "The shell's.");
}

void bind_render_mode(py::module_& module) {
    Class<RenderModeAttrib, RenderAttrib> mode(
        module, "RenderModeAttrib",
        "Gives points and lines a size on the screen, and draws edges over the faces of meshes.");
    mode.def(py::init([](float point_size, float line_width, const EdgesArgument& edges,
                         const Color<4>& edge_color) {
                 return shared(
                     RenderModeAttrib::create({point_size, line_width, read_edges(edges), edge_color}));
             }),
             "point_size"_a = 1.0, "line_width"_a = 1.0, "edges"_a = py::none(), "edge_color"_a = 0.0);
    def_setting(mode, "point_size", &RenderMode::point_size, "A point's diameter, in pixels.");
    def_setting(mode, "line_width", &RenderMode::line_width, "In pixels, for edges too.");
    def_setting(mode, "edge_color", &RenderMode::edge_color, "Linear, with alpha. Edges are not lit.");
    mode.def_property_readonly(
        "edges",
        [](const RenderModeAttrib& self) -> std::optional<std::variant<double, std::string>> {
            const std::optional<float> edges = self.get_settings().edges;
            if (edges == 0) {
                return "all";
            }
            return for_python(edges);
        },
        "None, 'all', or degrees: the boundaries, and the edges at which the faces turn by more than that.");
}

void bind_state(py::module_& module) {
    py::class_<RenderState>(module, "RenderState",
                            "An immutable set of attributes, at most one of each class.")
        .def(py::init<>(), "An empty one.")
        .def(
            "with_attrib",
            [](const RenderState& self, std::shared_ptr<RenderAttrib> attrib, int priority) {
                return self.with_attrib(std::move(attrib), priority);
            },
            "attrib"_a, "priority"_a = 0,
            "A new state with this attribute in place of any other of its class.")
        .def("with_material", with_material, "material"_a.none(false), "priority"_a = 0,
             "A new state, as `Node.set_material` would leave it.")
        .def(
            "with_texture",
            [](const RenderState& self, const StageArgument& stage, std::shared_ptr<Texture> texture,
               int priority) {
                return Node::create()
                    ->set_state(self)
                    .set_texture(stage_of(stage), std::move(texture), priority)
                    .get_state();
            },
            "stage"_a, "texture"_a, "priority"_a = 0, "A new state, as `Node.set_texture` would leave it.")
        .def_property_readonly(
            "material",
            [](const RenderState& self) {
                const auto attrib = self.get_attrib<PbrMaterialAttrib>();
                return attrib ? std::optional(attrib->get_material()) : std::nullopt;
            },
            "Its material, or None.")
        .def("without_attrib", without_attrib, "cls"_a, "A new state that lacks this class of attribute.")
        .def("get_attrib", find_attrib, "cls"_a, "The attribute of that class, or None.")
        .def("compose", &RenderState::compose, "child"_a,
             "What a node has when it inherits this state and sets `child`.")
        .def_property_readonly(
            "attribs",
            [](const RenderState& self) {
                std::vector<std::shared_ptr<RenderAttrib>> attribs;
                for (const PrioritizedAttrib& entry : self.get_attribs()) {
                    attribs.push_back(shared(entry.attrib));
                }
                return attribs;
            },
            "All of them.")
        .def("__repr__", &RenderState::output);
}

} // namespace

std::optional<float> read_edges(const EdgesArgument& edges) {
    if (const std::string* name = edges ? std::get_if<std::string>(&*edges) : nullptr) {
        burnish::detail::require(*name == "all", "edges must be None, 'all' or a crease angle in degrees");
        return 0;
    }
    return edges ? std::optional(std::get<float>(*edges)) : std::nullopt;
}

TextureStage stage_of(const StageArgument& stage) {
    return std::visit([](const auto& value) { return TextureStage(value); }, stage);
}

std::optional<StageMode> mode_of(const std::optional<StageArgument>& stage) {
    return stage ? std::optional(stage_of(*stage).mode) : std::nullopt;
}

std::optional<std::shared_ptr<RenderAttrib>> find_attrib(const RenderState& state, const AttribClass& type) {
    for (const PrioritizedAttrib& entry : state.get_attribs()) {
        if (py::isinstance(py::cast(shared(entry.attrib)), type.object)) {
            return shared(entry.attrib);
        }
    }
    return std::nullopt;
}

RenderState without_attrib(const RenderState& state, const AttribClass& type) {
    const RenderAttrib* attrib = find_attrib(state, type).value_or(nullptr).get();
    return attrib ? state.without_attrib(typeid(*attrib)) : state;
}

void bind_attribs(py::module_& module) {
    bind_enum<CullMode>(
        module,
        "Which faces are not drawn. AUTO yields to an ancestor's mode, and else follows the material.");
    bind_enum<TransparencyMode>(
        module, "What alpha does. AUTO yields to an ancestor's mode, and else follows the material.");
    bind_enum<DepthTest>(module, "A comparison of distances from the camera.");
    bind_enum<StageMode>(module, "What a map means. Channels are as in glTF.");
    Class<RenderAttrib>(module, "RenderAttrib", "One immutable aspect of how a subtree is drawn.")
        .def("__repr__", &RenderAttrib::output);
    bind_stage(module);
    bind_plain_attribs(module);
    bind_texture_attrib(module);
    bind_tex_matrix_attrib(module);
    bind_state(module);
    bind_surface_attribs(module);
    bind_render_mode(module);
}

} // namespace burnish::python
