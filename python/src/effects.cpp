// Effects, whole shaders and material files.
#include "arrays.hpp"
#include "attribs.hpp"

#include <burnish/shading/detail/effect_code.hpp>

#include <fmt/format.h>

namespace burnish::python {
namespace {

using burnish::detail::ParamType;
using AnyValue = Hinted<"typing.Any">;
using MaybeValues = Hinted<"collections.abc.Mapping[str, typing.Any] | None">;

template <class T> std::optional<ParamValue> read_as(py::handle source) {
    py::detail::make_caster<T> caster;
    return caster.load(source, true) ? std::optional<ParamValue>(py::detail::cast_op<T>(caster))
                                     : std::nullopt;
}

/// Infers the type from the value, for a parameter that has none yet.
ParamType type_of(py::handle source) {
    if (py::isinstance<Texture>(source)) {
        return ParamType::TEXTURE;
    }
    if (py::isinstance<py::str>(source)) {
        return py::len(source) > 7 ? ParamType::VEC4 : ParamType::VEC3;
    }
    const py::array array = py::module_::import("numpy").attr("asarray")(source);
    if (array.ndim() > 0) {
        return array.ndim() > 1 ? ParamType::MAT4
                                : static_cast<ParamType>(std::clamp<py::ssize_t>(array.size(), 2, 4) + 1);
    }
    if (array.dtype().kind() == 'b') {
        return ParamType::BOOL;
    }
    return array.dtype().kind() == 'f' ? ParamType::FLOAT : ParamType::INT;
}

std::optional<ParamValue> read_value(py::handle source, ParamType type) {
    if (source.is_none()) {
        return std::nullopt;
    }
    const bool is_color =
        py::isinstance<py::str>(source) || (py::isinstance<py::sequence>(source) && py::len(source) == 3);
    switch (type) {
    case ParamType::FLOAT: return read_as<float>(source);
    case ParamType::INT: return read_as<int>(source);
    case ParamType::BOOL: return type_of(source) <= ParamType::BOOL ? read_as<bool>(source) : std::nullopt;
    case ParamType::VEC2: return read_as<Factors<2>>(source);
    case ParamType::VEC3: return read_as<Color<3>>(source);
    case ParamType::VEC4:
        return is_color || type_of(source) == ParamType::VEC3 ? read_as<Color<4>>(source)
                                                              : read_as<Factors<4>>(source);
    case ParamType::MAT4: return read_as<glm::mat4>(source);
    default: return read_as<std::shared_ptr<Texture>>(source);
    }
}

ParamValue read_value(const std::string& name, py::handle source, ParamType type) {
    std::optional<ParamValue> value = read_value(source, type);
    if (!value) {
        throw py::type_error(fmt::format("'{}' is of type {}, and cannot take {}", name, to_string(type),
                                         std::string(py::repr(source))));
    }
    return std::move(*value);
}

ParamValue read_param(const Effect& effect, const std::string& name, py::handle source) {
    return read_value(name, source, burnish::detail::type_of(effect.get_param(name)));
}

AnyValue to_python(const ParamValue& value) {
    return {std::visit([](const auto& held) { return py::cast(for_python(held)); }, value)};
}

py::dict as_dict(const MaybeValues& values) {
    return values.object.is_none() ? py::dict() : py::dict(values.object);
}

struct Params {
    std::shared_ptr<Effect> effect;

    py::typing::Dict<py::str, AnyValue> now() const {
        py::dict values;
        for (const Param& param : effect->get_source().params) {
            values[py::str(param.name)] = to_python(param.value).object;
        }
        return values;
    }
};

void bind_params(py::module_& module) {
    py::class_<Params>(module, "EffectParams",
                       "An effect's parameters by name. Setting one is live, and its type stays.")
        .def(
            "__getitem__",
            [](const Params& self, std::string_view name) { return to_python(self.effect->get_param(name)); },
            "name"_a)
        .def(
            "__setitem__",
            [](const Params& self, const std::string& name, const AnyValue& value) {
                self.effect->set_param(name, read_param(*self.effect, name, value.object));
            },
            "name"_a, "value"_a)
        .def(
            "__contains__",
            [](const Params& self, const py::object& name) { return self.now().contains(name); }, "name"_a)
        .def("__len__", [](const Params& self) { return self.effect->code()->params.size(); })
        .def("__iter__",
             [](const Params& self) { return py::typing::Iterator<py::str>(py::iter(self.now())); })
        .def(
            "keys", [](const Params& self) { return py::typing::List<py::str>(py::list(self.now())); },
            "The names, in order.")
        .def(
            "items",
            [](const Params& self) {
                return Hinted<"list[tuple[str, typing.Any]]">{py::list(self.now().attr("items")())};
            },
            "The names with their values.")
        .def(
            "update",
            [](const Params& self, const MaybeValues& values, const py::kwargs& more) {
                for (const auto& [name, value] :
                     read_params(*self.effect, py::dict(**as_dict(values), **more))) {
                    self.effect->set_param(name, value);
                }
            },
            "values"_a = py::none(), py::pos_only(), "Sets several at once.")
        .def("__repr__", [](const Params& self) { return py::repr(self.now()); });
}

std::shared_ptr<Effect> make_effect(std::string name, const MaybeValues& params, std::string vertex,
                                    std::string clip, std::string surface, std::string light,
                                    std::string finish, std::string functions,
                                    std::variant<float, std::string> margin,
                                    const std::vector<std::string>& color_textures,
                                    const std::vector<std::string>& lobes) {
    EffectSource source{{},
                        std::move(vertex),
                        std::move(clip),
                        std::move(surface),
                        std::move(light),
                        std::move(finish),
                        std::move(functions),
                        std::move(margin)};
    for (const auto& [key, value] : as_dict(params)) {
        const std::string own = py::str(key);
        source.params.push_back({own, read_value(own, value, type_of(value))});
    }
    for (const std::string& own : color_textures) {
        const auto param = std::ranges::find(source.params, own, &Param::name);
        burnish::detail::require(param != source.params.end() &&
                                     burnish::detail::type_of(param->value) == ParamType::TEXTURE,
                                 fmt::format("'{}' is not a texture among the parameters", own));
        param->holds_color = true;
    }
    std::ranges::transform(lobes, std::back_inserter(source.lobes), from_string<LobeKind>);
    return Effect::create(std::move(name), std::move(source));
}

void bind_effect(py::module_& module) {
    Class<Effect> effect(module, "Effect",
                         "GLSL hooks that are spliced into every pass of the nodes that have them. The text "
                         "is fixed, and the parameters are live.");
    effect
        .def(py::init(&make_effect), "name"_a = "", "params"_a = py::none(), py::kw_only(), "vertex"_a = "",
             "clip"_a = "", "surface"_a = "", "light"_a = "", "finish"_a = "", "functions"_a = "",
             "margin"_a = 0.0, "color_textures"_a = py::tuple(), "lobes"_a = py::tuple(),
             "A parameter's first value fixes its type, so write 1.0 for a float.\n\n"
             "`margin` is how far the vertex hook moves a vertex at most: metres, or a parameter's name. "
             "`color_textures` names the "
             "textures that are sRGB, and `lobes` those lobes whose fields the hooks set.")
        .def_static(
            "parse",
            [](std::string name, std::string_view text) {
                return Effect::create(std::move(name), EffectSource::parse(text));
            },
            "name"_a, "text"_a, "From the format of the built-in effects' files.")
        .def_property_readonly("name", &Effect::get_name, "For messages.")
        .def_property_readonly(
            "params", [](std::shared_ptr<Effect> self) { return Params{std::move(self)}; },
            "They are live, on every node that has not overridden them.")
        .def_property_readonly("margin", &Effect::get_margin,
                               "Metres, or the name of the parameter that holds them.")
        .def("__repr__", [](const Effect& self) { return fmt::format("<Effect '{}'>", self.get_name()); });
    for (const auto hook : enumerators<burnish::detail::Hook>()) {
        if (hook <= burnish::detail::Hook::FUNCTIONS) {
            effect.def_property_readonly(
                std::string(to_string(hook)).c_str(),
                [hook](const Effect& self) { return self.code()->text(hook); }, "Its GLSL.");
        }
    }
    def_copy(effect, "An effect with the same text and parameters of its own.");
}

void bind_effect_attribs(py::module_& module) {
    using Applied = std::pair<std::shared_ptr<Effect>, py::typing::Dict<py::str, AnyValue>>;
    Class<EffectAttrib, RenderAttrib>(module, "EffectAttrib",
                                      "Effects in order, ancestors' first, with this node's overrides.")
        .def(py::init([](const std::vector<std::variant<std::shared_ptr<Effect>, Applied>>& effects) {
                 std::vector<AppliedEffect> stack;
                 for (const auto& entry : effects) {
                     const auto [effect, overrides] =
                         entry.index() == 0 ? Applied(std::get<0>(entry), py::dict()) : std::get<1>(entry);
                     stack.push_back({effect, effect ? read_params(*effect, overrides) : ParamValues()});
                 }
                 return shared(EffectAttrib::create(stack));
             }),
             "effects"_a = py::tuple(), "Each is an effect, or a pair of one and a dict of overrides.")
        .def_property_readonly(
            "effects",
            [](const EffectAttrib& self) {
                std::vector<Applied> stack;
                for (const auto& [effect, overrides] : self.get_effects()) {
                    const py::dict& values = stack.emplace_back(effect, py::dict()).second;
                    for (const auto& [name, value] : overrides) {
                        values[py::str(name)] = to_python(value).object;
                    }
                }
                return stack;
            },
            "Pairs of an effect and its overrides.");

    Class<ShaderAttrib, RenderAttrib>(
        module, "ShaderAttrib",
        "A whole vertex and fragment shader. It draws as an unlit surface does, in every pass.")
        .def(
            py::init([](std::string vertex, std::string fragment, const MaybeValues& uniforms, float margin) {
                const auto attrib = ShaderAttrib::create(std::move(vertex), std::move(fragment), {}, margin);
                py::cast(Params{attrib->get_effect()}).attr("update")(uniforms.object);
                return shared(attrib);
            }),
            "vertex"_a, "fragment"_a, "uniforms"_a = py::none(), py::kw_only(), "margin"_a = 0.0)
        .def_property_readonly("vertex", &ShaderAttrib::get_vertex, "Its GLSL.")
        .def_property_readonly("fragment", &ShaderAttrib::get_fragment, "Its GLSL.")
        .def_property_readonly(
            "uniforms", [](const ShaderAttrib& self) { return Params{self.get_effect()}; },
            "By name, and live.");

    py::class_<RenderState>(module.attr("RenderState"))
        .def(
            "with_effect",
            [](const RenderState& self, const std::shared_ptr<Effect>& effect, const py::kwargs& overrides) {
                return with_effect(self, effect, read_params(*effect, overrides));
            },
            "effect"_a.none(false), py::pos_only(), "A new state, as `Node.add_effect` would leave it.");
}

void bind_material_files(py::module_& module) {
    module.def(
        "save_material",
        [](const std::filesystem::path& path, const StateArgument& state) {
            save_material(path, state_of(state));
        },
        "path"_a, "state"_a,
        "Writes a state or a material as one JSON file, with its maps, effects and overrides.");
    module.def(
        "load_material",
        [](const FileArgument& source) {
            const File file = read_file_argument(source.object);
            const WithoutGil released;
            return std::visit([](const auto& from) { return load_material(from); }, file);
        },
        "path_or_bytes"_a,
        "Reads what `save_material` wrote. It may hold GLSL: trust it as you would a script.");
}

} // namespace

ParamValues read_params(const Effect& effect, const py::dict& values) {
    ParamValues read;
    for (const auto& [key, value] : values) {
        const std::string name = py::str(key);
        read[name] = effect.conform(name, read_param(effect, name, value));
    }
    return read;
}

void bind_effects(py::module_& module) {
    bind_params(module);
    bind_effect(module);
    bind_effect_attribs(module);
    bind_material_files(module);
}

} // namespace burnish::python
