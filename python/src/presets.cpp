// The modules `effects`, `expr` and `presets`, and layers.
#include "attribs.hpp"

#include <burnish/shading/detail/effect_code.hpp>

#include <fmt/ranges.h>

namespace burnish::python {
namespace {

using expr::Expr;
using Operand = Hinted<"burnish.expr.Expr | burnish.Texture | numpy.typing.ArrayLike | str">;

/// A pair, such as a scale of UVs, goes into red and green.
glm::vec4 read_constant(py::handle source) {
    glm::vec4 color(0, 0, 0, 1);
    const bool is_pair = !py::isinstance<py::str>(source) && py::len_hint(source) == 2;
    if (!(is_pair ? read_vector(source, floats_in(color).first(2), false)
                  : read_color(source, floats_in(color)))) {
        throw py::type_error("an expression takes an Expr, a texture, a number or a colour");
    }
    return color;
}

Expr read_expr(py::handle source) {
    if (py::isinstance<Expr>(source)) {
        return source.cast<Expr>();
    }
    return py::isinstance<Texture>(source) ? Expr(source.cast<std::shared_ptr<Texture>>())
                                           : Expr(read_constant(source));
}

Expr read(const Operand& operand) { return read_expr(operand.object); }

expr::Inputs read_inputs(const py::dict& values) {
    expr::Inputs inputs;
    for (const auto& [name, value] : values) {
        inputs.emplace(py::str(name), read_expr(value));
    }
    return inputs;
}

void bind_expr_class(py::module_& module) {
    py::class_<Expr> binding(
        module, "Expr",
        "A colour at each point of a surface. A number is a grey, and a field of one number takes the "
        "red.\n\n"
        "+, -, *, / and ** act on red, green and blue. Alpha is coverage, and multiplies.");
    using Operation = Expr (*)(const Expr&, const Expr&);
    for (const auto& [name, operation] :
         std::initializer_list<std::pair<std::string, Operation>>{{"add", expr::operator+},
                                                                  {"sub", expr::operator-},
                                                                  {"mul", expr::operator*},
                                                                  {"truediv", expr::operator/},
                                                                  {"pow", expr::pow}}) {
        binding.def(
            ("__" + name + "__").c_str(),
            [apply = operation](const Expr& self, const Operand& other) { return apply(self, read(other)); },
            "other"_a);
        binding.def(
            ("__r" + name + "__").c_str(),
            [apply = operation](const Expr& self, const Operand& other) { return apply(read(other), self); },
            "other"_a);
    }
    binding.def("__neg__", [](const Expr& self) { return -self; })
        .def("swizzle", &Expr::swizzle, "letters"_a,
             "One, three or four of 'rgba'. One gives a grey, and fewer than four an alpha of 1.");
    for (const char* letters : {"r", "g", "b", "a", "rgb"}) {
        binding.def_property_readonly(
            letters, [letters](const Expr& self) { return self.swizzle(letters); }, "That swizzle.");
    }
    binding.attr("__array_ufunc__") =
        py::none(); // So that an array on the left does not go element by element.
}

void bind_expr(py::module_ module) {
    bind_expr_class(module);
    module.def("constant", read, "value"_a, "A number or a colour.")
        .def(
            "param",
            [](std::string name, const Hinted<"numpy.typing.ArrayLike | str">& value) {
                const bool is_number =
                    !py::isinstance<py::str>(value.object) && py::len_hint(value.object) == 0;
                const glm::vec4 color = read_constant(value.object);
                return expr::param(std::move(name), is_number ? ParamValue(color.r) : ParamValue(color));
            },
            "name"_a, "value"_a, "A live number or colour, which the effect has under this name.")
        .def("vertex_color", expr::vertex_color, "The mesh's, or white.")
        .def("uv", expr::uv, "uv_set"_a = 0, "A set from 0 to 7, in red and green.")
        .def(
            "glsl",
            [](std::string code, const py::kwargs& inputs) {
                return expr::glsl(std::move(code), read_inputs(inputs));
            },
            "code"_a, py::pos_only(),
            "A GLSL expression. It may name all that a surface hook can, and each keyword as a vec4.")
        .def(
            "texture",
            [](std::shared_ptr<Texture> texture, int uv_set, const Operand& scale, const Operand& offset,
               const std::optional<std::string>& channel, const std::string& swizzle, bool untiled,
               const std::string& name) {
                const Expr texel = expr::texture(std::move(texture),
                                                 {uv_set, read(scale), read(offset), swizzle, untiled, name});
                return channel ? texel.swizzle(*channel) : texel;
            },
            "texture"_a, py::kw_only(), "uv_set"_a = 0, "scale"_a = 1.0, "offset"_a = 0.0,
            "channel"_a = py::none(), "swizzle"_a = "rgba", "untiled"_a = false, "name"_a = "",
            "Its texels are sRGB where they feed a colour, and else data. `untiled` hides the pattern of its "
            "repeats.")
        .def(
            "mix",
            [](const Operand& a, const Operand& b, const Operand& share) {
                return expr::mix(read(a), read(b), read(share));
            },
            "a"_a, "b"_a, "share"_a, "From `a`, at 0, to `b`, at 1.")
        .def(
            "effect",
            [](std::string name, const py::kwargs& fields) {
                return expr::effect(read_inputs(fields), std::move(name));
            },
            "name"_a = "expression",
            "An effect that sets each keyword's field of the surface, such as `base_color`, `roughness` or "
            "`normal_map`.");
    for (const expr::Paint mode : enumerators<expr::Paint>()) {
        module.def(
            std::string(to_string(mode)).c_str(),
            [mode](const Operand& base, const Operand& top, const Operand& opacity) {
                return expr::paint(mode, read(base), read(top), read(opacity));
            },
            "base"_a, "top"_a = 1.0, "opacity"_a = 1.0,
            "Paints `top` on `base` in this mode, as far as its alpha and the opacity say.");
    }
}

std::string describe(const EffectSource& source) {
    std::string text = source.doc + (source.params.empty() ? "" : "\n");
    for (const Param& param : source.params) {
        const std::vector<double> numbers = burnish::detail::numbers_of(param.value);
        text += fmt::format("\n{} ({}): {}", param.name,
                            numbers.empty() ? "a texture" : fmt::format("{:g}", fmt::join(numbers, ", ")),
                            param.doc);
    }
    return text;
}

void bind_built_in_effects(py::module_ module) {
    for (const std::string& name : effects::names()) {
        module.def(
            name.c_str(),
            [name](const py::kwargs& params) {
                std::shared_ptr<Effect> effect = effects::create(name);
                py::cast(effect).attr("params").attr("update")(params);
                return effect;
            },
            describe(effects::source_of(name)).c_str());
    }
}

void bind_preset_states(py::module_ module) {
    module
        .def(
            "pbr",
            [](const Color<4>& color, float metallic, float roughness) {
                return presets::pbr(color, metallic, roughness);
            },
            "color"_a = 1.0, "metallic"_a = 0.0, "roughness"_a = 0.5,
            "A plain lit surface. An alpha below 1 blends.")
        .def(
            "flat", [](const Color<4>& color) { return presets::flat(color); }, "color"_a = 1.0,
            "Unlit: the colour comes out as it is.")
        .def(
            "emissive", [](const Color<3>& color, float nits) { return presets::emissive(color, nits); },
            "color"_a = 1.0, "nits"_a = 1.0, "Gives off light of that luminance, and reflects none.")
        .def("textured", presets::textured, "texture"_a, "roughness"_a = 0.5,
             "A lit surface with a base colour map.")
        .def("screen", presets::screen, "texture"_a, "nits"_a = 1.0, "A picture that glows behind glass.")
        .def(
            "overlay", [](const Color<4>& color) { return presets::overlay(color); }, "color"_a = 1.0,
            "Unlit, in front of everything, and from both sides.")
        .def(
            "thin_glass",
            [](const Color<3>& tint, float roughness) { return presets::thin_glass(tint, roughness); },
            "tint"_a = 1.0, "roughness"_a = 0.0, "A pane that bends no light.")
        .def(
            "highlight", [](const Color<4>& color, float fill) { return presets::highlight(color, fill); },
            "color"_a = py::make_tuple(1.0, 0.4, 0.03), "fill"_a = 0.2,
            "Only a shell, which casts no shadow and is not picked: `node.state = "
            "node.state.compose(highlight())`.");
}

} // namespace

void bind_presets(py::module_& module) {
    bind_built_in_effects(module.def_submodule(
        "effects", "The built-in effects. Each call makes a new one, and its keywords are its parameters."));
    bind_expr(module.def_submodule(
        "expr", "Materials as expressions, which `effect` turns into an ordinary effect."));
    bind_preset_states(
        module.def_submodule("presets", "States for everyday looks, to assign to a node or to extend."));
    module.def(
        "layer",
        [](const StateArgument& state, const Operand& mask, float opacity) {
            return layer(state_of(state), read(mask), opacity);
        },
        "state"_a, "mask"_a = 1.0, "opacity"_a = 1.0,
        "An effect that blends a material, or a state's material and maps, over the surface where the mask's "
        "red is 1.");
}

} // namespace burnish::python
