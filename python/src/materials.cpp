// Factors and lobes are bound from the library's tables, so a new factor needs no line here.
#include "argument_errors.hpp"
#include "binding.hpp"

#include <fmt/format.h>

namespace burnish::python {
namespace {

constexpr int pickle_version = 1;

bool is_property(const py::type& type, py::handle name) {
    return PyObject_TypeCheck(py::getattr(type, name, py::none()).ptr(), &PyProperty_Type) != 0;
}

[[noreturn]] void refuse_parameter(const py::type& type, py::handle keyword) {
    const py::list members = py::module_::import("builtins").attr("dir")(type);
    std::vector<std::string_view> known;
    for (const py::handle member : members) {
        if (const auto name = member.cast<std::string_view>();
            is_property(type, member) && !name.starts_with('_')) {
            known.push_back(name);
        }
    }
    throw py::type_error(unknown_keyword_message(type.attr("__name__").cast<std::string>() + "()",
                                                 std::string(py::str(keyword)), known));
}

/// Each keyword is a property of the object's class.
void set_parameters(const py::object& object, const py::dict& parameters) {
    const py::type type = py::type::of(object);
    for (const auto& [name, value] : parameters) {
        if (!is_property(type, name)) {
            refuse_parameter(type, name);
        }
        py::setattr(object, name, value);
    }
}

template <class T> std::shared_ptr<T> with_parameters(std::shared_ptr<T> object, const py::dict& parameters) {
    set_parameters(py::cast(object), parameters);
    return object;
}

template <class Value, class Result, class Binding> void def_factor(Binding& binding, const Factor& factor) {
    def_parameter<Value>(
        binding, std::string(factor.name),
        [&factor](const FactorSet& self) {
            return Result(*reinterpret_cast<const Result*>(&self.get_factor(factor.name)));
        },
        [&factor](FactorSet& self, Value value) {
            glm::vec4 padded(0);
            std::ranges::copy(floats_in(value), &padded.x);
            self.set_factor(factor.name, padded);
        },
        std::string(factor.doc).c_str());
}

template <class Binding> void def_factors(Binding& binding, std::span<const Factor> factors) {
    for (const Factor& factor : factors) {
        switch (factor.width) {
        case 1: def_factor<float, float>(binding, factor); break;
        case 3: def_factor<Color<3>, glm::vec3>(binding, factor); break;
        default: def_factor<Color<4>, glm::vec4>(binding, factor);
        }
    }
}

/// A pickle holds the constructor's keywords, as plain values, so it outlives any change of layout.
py::dict factors_by_name(const FactorSet& set) {
    py::dict values;
    for (const Factor& factor : set.get_factors()) {
        py::list numbers;
        for (int i = 0; i < factor.width; ++i) {
            numbers.append(for_python(set.get_factor(factor.name)[i]));
        }
        values[py::str(factor.name)] = factor.width == 1 ? py::object(numbers[0]) : py::tuple(numbers);
    }
    return values;
}

template <class T> void def_pickle(Class<T>& binding, py::dict (*parameters_of)(const T&)) {
    binding.def(py::pickle(
        [parameters_of](const T& self) {
            return py::tuple(py::make_tuple(pickle_version, parameters_of(self)));
        },
        [](const py::tuple& state) {
            if (state[0].cast<int>() > pickle_version) {
                throw Error("this pickle needs a newer Burnish");
            }
            return with_parameters(T::create(), state[1].cast<py::dict>());
        }));
    // The default goes through protocol 2's machinery only, and fails for the older protocols.
    binding.def("__reduce__", [](const py::object& self) {
        return py::tuple(py::make_tuple(py::module_::import("copyreg").attr("__newobj__"),
                                        py::make_tuple(py::type::of(self)), self.attr("__getstate__")()));
    });
}

template <class T>
void bind_lobe(py::module_& module, Class<PbrMaterial>& material, const char* name, const char* doc) {
    Class<T> lobe(module, name, doc);
    lobe.def(py::init([](const py::kwargs& factors) { return with_parameters(T::create(), factors); }),
             "Each factor is a keyword.")
        .def("__repr__", [](const T& self) { return self.output(); });
    def_factors(lobe, factors_of(T::kind));
    def_pickle<T>(lobe, [](const T& self) { return factors_by_name(self); });
    def_parameter<std::optional<std::shared_ptr<T>>>(
        material, std::string(to_string(T::kind)),
        [](const PbrMaterial& self) {
            return self.get_lobe<T>() ? std::optional(self.get_lobe<T>()) : std::nullopt;
        },
        [](PbrMaterial& self, const std::optional<std::shared_ptr<T>>& value) {
            self.set_lobe(T::kind, value.value_or(nullptr));
        },
        "An optional lobe. Giving or taking it re-specialises the shader, and its factors are live.");
}

py::dict parameters_of(const PbrMaterial& material) {
    py::dict values = factors_by_name(material);
    values["name"] = material.get_name();
    if (!material.get_extras().empty()) {
        values["extras"] = py::module_::import("json").attr("loads")(material.get_extras());
    }
    values["alpha_mode"] = to_string(material.get_alpha_mode());
    values["double_sided"] = material.get_double_sided();
    values["shading_model"] = to_string(material.get_shading_model());
    for (const LobeKind kind : enumerators<LobeKind>()) {
        const py::str name(to_string(kind));
        if (material.get_lobe(kind)) {
            values[name] = py::cast(material, py::return_value_policy::reference).attr(name);
        }
    }
    return values;
}

void bind_classic_material(py::module_& module) {
    using MaybeColor = std::optional<Color<4>>;
    py::class_<Material> classic(
        module, "Material",
        "A classic material, as older engines have it. `PbrMaterial.from_material` converts it.");
    classic.def(py::init([](std::string name, const MaybeColor& base_color, const MaybeColor& diffuse,
                            float metallic, std::optional<float> roughness, float shininess,
                            const Color<3>& emission, float refractive_index) {
                    return Material{std::move(name), base_color, diffuse,  metallic,
                                    roughness,       shininess,  emission, refractive_index};
                }),
                "name"_a = "", py::kw_only(), "base_color"_a = py::none(), "diffuse"_a = py::none(),
                "metallic"_a = 0.0, "roughness"_a = py::none(), "shininess"_a = 0.0, "emission"_a = 0.0,
                "refractive_index"_a = 1.0);
    const auto def_member = [&]<class Value>(std::type_identity<Value>, const char* name, auto member,
                                             const char* doc) {
        def_parameter<Value>(
            classic, name, member, [member](Material& self, const Value& value) { self.*member = value; },
            doc);
    };
    def_member(std::type_identity<std::string>(), "name", &Material::name, "For people.");
    def_member(std::type_identity<MaybeColor>(), "base_color", &Material::base_color, "The base colour.");
    def_member(std::type_identity<MaybeColor>(), "diffuse", &Material::diffuse,
               "Serves where there is no base colour.");
    def_member(std::type_identity<float>(), "metallic", &Material::metallic, "From dielectric to metal.");
    def_member(std::type_identity<std::optional<float>>(), "roughness", &Material::roughness,
               "Perceptual roughness.");
    def_member(std::type_identity<float>(), "shininess", &Material::shininess,
               "The Blinn-Phong exponent. Serves where there is no roughness.");
    def_member(std::type_identity<Color<3>>(), "emission", &Material::emission, "Nits.");
    def_member(std::type_identity<float>(), "refractive_index", &Material::refractive_index,
               "1 or less means unset.");
}

void bind_material_methods(Class<PbrMaterial>& material) {
    material
        .def_static("from_material", &PbrMaterial::from_material, "material"_a,
                    "Converts a classic material.")
        .def_static(
            "get_class_type", [] { return py::type::of<PbrMaterial>(); }, "This class.")
        .def("get_emission", &PbrMaterial::get_emission, "`emissive` times `emissive_strength`, in nits.")
        .def("get_emission_luminance", &PbrMaterial::get_emission_luminance,
             "The luminance of the emission, in nits.")
        .def(
            "set_emission_luminance",
            [](PbrMaterial& self, const Color<3>& color, float nits) {
                return Self<PbrMaterial>{self.set_emission_luminance(color, nits)};
            },
            "color"_a, "nits"_a,
            "Scales the colour to a luminance of 1 and makes `nits` the strength. Black emits nothing.")
        .def("get_f0_dielectric", &PbrMaterial::get_f0_dielectric,
             "A dielectric's reflectance head on, as the shader has it.")
        .def("assign", chained(&PbrMaterial::assign), "other"_a,
             "Takes the other's name and values, with copies of its lobes.")
        .def("compare_values", &PbrMaterial::compare_values, "other"_a,
             "Whether everything but the name is equal.")
        .def("output", &PbrMaterial::output, "One line, with what differs from the defaults.")
        .def("write", &PbrMaterial::write, "Every parameter, a line each.")
        .def("__repr__", &PbrMaterial::output)
        .def("__str__", &PbrMaterial::write);
    def_copy(material, "An independent copy, lobes included.");
    def_pickle(material, parameters_of);
}

} // namespace

void bind_materials(py::module_& module) {
    bind_enum<AlphaMode>(module, "What a material's alpha means, as in glTF.");
    bind_enum<ShadingModel>(module, "UNLIT shows the base colour as it is, neither exposed nor tone mapped.");
    bind_classic_material(module);

    Class<PbrMaterial> material(
        module, "PbrMaterial",
        "How a face is shaded: what a glTF material can say, less its maps, which belong to nodes.\n\n"
        "Every number is live: the next frame shows it, and nothing is compiled.");
    material
        .def(py::init([](std::string name, const py::kwargs& parameters) {
                 return with_parameters(PbrMaterial::create(std::move(name)), parameters);
             }),
             "name"_a = "", "Each property is a keyword.")
        .def(py::init([](const PbrMaterial& other, const py::kwargs& parameters) {
                 return with_parameters(other.clone(), parameters);
             }),
             "other"_a, "A copy, with any keywords changed.");
    def_parameter<std::string>(material, "name", &PbrMaterial::get_name, &PbrMaterial::set_name,
                               "For people.");
    def_extras(material);
    def_factors(material, PbrMaterial::factor_table());
    def_parameter<AlphaMode>(material, "alpha_mode", &PbrMaterial::get_alpha_mode,
                             &PbrMaterial::set_alpha_mode, "What alpha means. It re-specialises the shader.");
    def_parameter<bool>(material, "double_sided", &PbrMaterial::get_double_sided,
                        &PbrMaterial::set_double_sided,
                        "Back faces are lit from their own side. It re-specialises the shader.");
    def_parameter<ShadingModel>(material, "shading_model", &PbrMaterial::get_shading_model,
                                &PbrMaterial::set_shading_model,
                                "Lit or unlit. It re-specialises the shader.");
    for (const AlphaMode mode : enumerators<AlphaMode>()) {
        material.attr(fmt::format("AM_{}", to_string(mode)).c_str()) = mode;
    }
    for (const ShadingModel model : enumerators<ShadingModel>()) {
        material.attr(fmt::format("SM_{}", to_string(model)).c_str()) = model;
    }
    bind_material_methods(material);

    bind_lobe<SpecularGlossiness>(
        module, material, "SpecularGlossiness",
        "The older workflow. It takes the place of metallic, roughness, ior and the specular factors, "
        "and the base colour becomes the diffuse colour.");
    bind_lobe<Clearcoat>(module, material, "Clearcoat", "A thin, clear varnish over all else.");
    bind_lobe<Sheen>(module, material, "Sheen", "The soft rim of cloth.");
    bind_lobe<Transmission>(
        module, material, "Transmission",
        "Glass: light goes through, tinted by the base colour. Without a volume, the surface is thin.");
    bind_lobe<Volume>(
        module, material, "Volume",
        "What a closed, transmissive mesh is filled with. It bends, absorbs and disperses light.");
    bind_lobe<Iridescence>(module, material, "Iridescence",
                           "A thin film, whose colour changes with the angle.");
    bind_lobe<Anisotropy>(module, material, "Anisotropy",
                          "A highlight that is stretched along the tangent, as on brushed metal.");
    bind_lobe<DiffuseTransmission>(module, material, "DiffuseTransmission",
                                   "Light from behind glows through, as with paper or a leaf.");
}

} // namespace burnish::python
