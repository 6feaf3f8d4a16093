#pragma once
/// What the binding's files share. Each binds one part of the library, in the order of this list, since a
/// signature can name only the classes that are known already.

#include "casters.hpp"
#include "gil.hpp"

#include <burnish/burnish.hpp>

namespace burnish::python {

using namespace pybind11::literals;

void bind_exit(py::module_& module);
void bind_errors(py::module_& module);
void bind_textures(py::module_& module);
void bind_meshes(py::module_& module);
void bind_materials(py::module_& module);
void bind_attribs(py::module_& module);
void bind_effects(py::module_& module);
void bind_presets(py::module_& module);
void bind_nodes(py::module_& module);
void bind_scenes(py::module_& module);
void bind_cameras_and_lights(py::module_& module);
void bind_shader_generator(py::module_& module);
void bind_gltf(py::module_& module);
void bind_frames(py::module_& module);
void bind_worlds(py::module_& module);
void bind_annotations(py::module_& module);
void bind_rendering(py::module_& module);
void bind_window(py::module_& module);
void bind_pictures(py::module_& module);
void bind_pickles(py::module_& module);

template <Text Name> struct Named {
    static constexpr auto text = Name;
};
template <> struct EnumName<AlphaMode> : Named<"AlphaMode"> {};
template <> struct EnumName<Axis> : Named<"Axis"> {};
template <> struct EnumName<OnShaderError> : Named<"OnShaderError"> {};
template <> struct EnumName<Space> : Named<"Space"> {};
template <> struct EnumName<TexGenMode> : Named<"TexGenMode"> {};
template <> struct EnumName<ColorSpace> : Named<"ColorSpace"> {};
template <> struct EnumName<CullMode> : Named<"CullMode"> {};
template <> struct EnumName<DepthTest> : Named<"DepthTest"> {};
template <> struct EnumName<Filter> : Named<"Filter"> {};
template <> struct EnumName<LensModel> : Named<"LensModel"> {};
template <> struct EnumName<Method> : Named<"Method"> {};
template <> struct EnumName<Output> : Named<"Output"> {};
template <> struct EnumName<PrimitiveMode> : Named<"PrimitiveMode"> {};
template <> struct EnumName<Projection> : Named<"Projection"> {};
template <> struct EnumName<Quality> : Named<"Quality"> {};
template <> struct EnumName<ShadingModel> : Named<"ShadingModel"> {};
template <> struct EnumName<StageMode> : Named<"StageMode"> {};
template <> struct EnumName<ToneMapping> : Named<"ToneMapping"> {};
template <> struct EnumName<TransparencyMode> : Named<"TransparencyMode"> {};
template <> struct EnumName<Wrap> : Named<"Wrap"> {};

py::handle make_enum(py::module_& module, const char* name, std::span<const std::string_view> members,
                     const char* doc);

template <NamedEnum E> void bind_enum(py::module_& module, const char* doc) {
    enum_class<E> = make_enum(module, EnumName<E>::text.letters, names_of<E>, doc);
}

template <class T, class... Bases> using Class = py::class_<T, Bases..., std::shared_ptr<T>>;

/// The double with the float's shortest digits, so that 0.3 reads back as 0.3.
double for_python(float value);
inline std::optional<double> for_python(std::optional<float> value) {
    return value ? std::optional(for_python(*value)) : std::nullopt;
}
template <class T> T for_python(T value) { return value; }

/// A property that is also a `get_x()` and `set_x()` pair. `Value` is what the setter takes from Python.
template <class Value, class Binding, class Get, class Set>
void def_parameter(Binding& binding, const std::string& name, Get get, Set set, const char* doc) {
    using T = typename Binding::type;
    const auto getter = [get](T& self) { return for_python(std::invoke(get, self)); };
    binding.def_property(
        name.c_str(), getter, [set](T& self, const Value& value) { std::invoke(set, self, value); }, doc);
    binding.def(("get_" + name).c_str(), getter, doc);
    binding.def(("set_" + name).c_str(),
                [set](T& self, const Value& value) {
                    std::invoke(set, self, value);
                    return Self<T>{self};
                },
                py::arg(name.c_str()), doc);
}

/// A method that returns its own object.
template <class T, class Result, class... Args> auto chained(Result (T::*method)(Args...)) {
    return [method](T& self, Args... arguments) {
        (self.*method)(std::forward<Args>(arguments)...);
        return Self<T>{self};
    };
}

template <class Binding> void def_copy(Binding& binding, const char* doc) {
    binding.def("__copy__", [](const typename Binding::type& self) { return self.clone(); }, doc);
}

/// Gives a class that derives from `HasExtras` the property `extras`.
template <class Binding> void def_extras(Binding& binding) {
    using T = typename Binding::type;
    using Value = Hinted<"dict[str, typing.Any]">;
    const auto helper = [](const char* name) { return py::module_::import("burnish._extras").attr(name); };
    binding.def_property(
        "_extras_text", [](const T& self) { return self.get_extras(); },
        [](T& self, std::string text) { self.set_extras(std::move(text)); }, "`extras` as JSON.");
    binding.def_property(
        "extras",
        [helper](const T& self) {
            return Value{helper("value_of")(py::cast(self, py::return_value_policy::reference))};
        },
        [helper](T& self, const Value& value) {
            self.set_extras(py::cast<std::string>(helper("to_text")(value.object)));
        },
        "Your own data, as glTF's `extras`: anything that JSON can hold. Edit it in place, or replace it.");
}

/// A path, or the bytes of a file.
using FileArgument = Hinted<"str | os.PathLike[str] | bytes | bytearray | memoryview">;
using File = std::variant<std::filesystem::path, std::vector<std::byte>>;
File read_file_argument(py::handle source);

/// Text from files and paths need not be valid UTF-8.
py::str decode(std::string_view text);
/// Issues one of the module's warnings, which a filter may turn into an exception.
void warn(const char* category, std::string_view message);

/// Calls `load` without the GIL, and issues the warnings of its result, which may be null.
std::shared_ptr<Environment> load_environment(const std::function<std::shared_ptr<Environment>()>& load);

using BackgroundArgument = Hinted<"numpy.typing.ArrayLike | str | burnish.Texture | None">;
Background read_background(py::handle source);

} // namespace burnish::python
