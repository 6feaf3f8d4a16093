// From a key to the GLSL that rasterises a surface.
#include <burnish/shading/pbr_shader_generator.hpp>

#include "defines.hpp"
#include "surface_defines.hpp"

#include <fmt/format.h>

namespace burnish {
namespace {

std::vector<detail::Hook> fragment_hooks(const ShaderKey& key) {
    using enum detail::Hook;
    if (key.is_lit()) {
        return {SURFACE, CLIP, LIGHT, FINISH};
    }
    return key.pass.kind == PassKind::LABELS || key.pass.kind == PassKind::SHADOW
               ? std::vector{SURFACE, CLIP}
               : std::vector{SURFACE, CLIP, FINISH};
}

void define_aovs(shaders::Defines& defines, const PassKey& pass) {
    std::string& declarations = defines["OUTPUT_DECLARATIONS"];
    int location = 0;
    for (const Output output : enumerators<Output>()) {
        if (!pass.labels.at(index_of(output))) {
            continue;
        }
        const auto [channels, type] = format_of(output);
        const std::string_view integer = type == PixelType::UINT32 ? "uint" : "int";
        declarations += fmt::format(
            "layout(location = {}) out {} out_{}; ", location++,
            type == PixelType::FLOAT32 ? detail::names("float", "vec2", "vec3").at(channels - 1) : integer,
            to_string(output));
        defines[macro_name("output", to_string(output))];
    }
    defines["SOLID_OR_ABSENT"];
}

} // namespace

ShaderSource PbrShaderGenerator::make_source(const ShaderKey& key, const detail::EffectStack& effects) {
    constexpr auto fragment_files =
        detail::names("mesh/mesh.frag", "mesh/aovs.frag", "mesh/shadow.frag", "mesh/mesh.frag");
    shaders::Defines defines = surface_defines(key, effects);
    if (key.pass.kind == PassKind::LABELS) {
        define_aovs(defines, key.pass);
    }
    ShaderSource source = make_vertex_stages(key.surface, effects, defines);
    defines["FRAGMENT_STAGE"];
    source.fragment = shaders::assemble(fragment_files.at(static_cast<std::size_t>(key.pass.kind)), defines) +
                      splice_hooks(key.surface, effects, fragment_hooks(key));
    return source;
}

GeneratedShader PbrShaderGenerator::generate(const RenderState& net_state, const Mesh& mesh,
                                             bool skinned) const {
    const Appearance appearance = Appearance::of(net_state);
    const ShaderKey key = make_key(make_surface_key(appearance, *mesh.get_data(), skinned));
    return {key, make_source(key, appearance.effect_stack())};
}

} // namespace burnish
