#include "binding.hpp"

namespace burnish::python {
namespace {

std::vector<StageMode> stages_of(const ShaderKey& key) {
    std::vector<StageMode> stages;
    for (const StageMode mode : enumerators<StageMode>()) {
        if (key.surface.maps.at(index_of(mode)).present) {
            stages.push_back(mode);
        }
    }
    return stages;
}

void bind_key(py::module_& module) {
    py::class_<ShaderKey>(module, "ShaderKey",
                          "All that a generated shader depends on. Equal keys share one program.")
        .def_property_readonly(
            "alpha_mode", [](const ShaderKey& self) { return self.surface.alpha_mode; }, "The material's.")
        .def_property_readonly(
            "double_sided", [](const ShaderKey& self) { return self.surface.double_sided; },
            "The material's.")
        .def_property_readonly(
            "shading_model", [](const ShaderKey& self) { return self.surface.shading_model; },
            "The material's.")
        .def_property_readonly(
            "transparency", [](const ShaderKey& self) { return self.surface.transparency; },
            "The node's, never AUTO.")
        .def_property_readonly("stages", stages_of, "The maps that the shader reads.")
        .def(
            "__eq__",
            [](const ShaderKey& self, const py::object& other) {
                return py::isinstance<ShaderKey>(other) && self == other.cast<ShaderKey>();
            },
            "other"_a)
        .def("__hash__", [](const ShaderKey& self) { return HashBytes()(self); });
}

} // namespace

void bind_shader_generator(py::module_& module) {
    bind_enum<ToneMapping>(module, "How light becomes a display's colour. NEUTRAL is Khronos PBR Neutral.");
    bind_key(module);
    py::class_<GeneratedShader>(module, "GeneratedShader", "A key and its GLSL 4.50.")
        .def_property_readonly(
            "key", [](const GeneratedShader& self) { return self.key; }, "What the source was made from.")
        .def_property_readonly(
            "vertex", [](const GeneratedShader& self) { return self.source.vertex; }, "The vertex shader.")
        .def_property_readonly(
            "fragment", [](const GeneratedShader& self) { return self.source.fragment; },
            "The fragment shader.");
    py::class_<PbrShaderGenerator>(module, "PbrShaderGenerator",
                                   "Turns the structure of a state into GLSL. It needs no OpenGL context.")
        .def(
            py::init([](bool environment, bool directional, bool point, bool spot, ToneMapping tone_mapping) {
                return PbrShaderGenerator(
                    {PassKind::COLOR, environment, directional, point, spot, tone_mapping});
            }),
            py::kw_only(), "environment"_a = true, "directional_lights"_a = false, "point_lights"_a = false,
            "spot_lights"_a = false, "tone_mapping"_a = "neutral",
            "The keywords say which kinds of light the scene has.")
        .def("generate", &PbrShaderGenerator::generate, "state"_a, "mesh"_a, "skinned"_a = false,
             "For a node's `net_state` and its mesh.");
}

} // namespace burnish::python
