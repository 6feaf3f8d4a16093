// From a key to the GLSL that rasterises a surface.
#include <burnish/shading/pbr_shader_generator.hpp>

#include "defines.hpp"
#include "surface_defines.hpp"

namespace burnish {

ShaderSource PbrShaderGenerator::make_source(const ShaderKey& key, const detail::EffectStack& effects) {
    constexpr auto fragment_files = detail::names("mesh/mesh.frag", "mesh/aovs.frag", "mesh/shadow.frag",
                                                  "mesh/mesh.frag", "mesh/peel.frag");
    shaders::Defines defines = surface_defines(key, effects);
    if (key.pass.kind == PassKind::LABELS) {
        define_aovs(defines, key.pass, AovTargets::ATTACHMENTS);
        defines["SOLID_OR_ABSENT"];
    }
    ShaderSource source = make_vertex_stages(key.surface, effects, defines);
    if (key.surface.stroke != Stroke::NONE) {
        source.geometry = shaders::assemble("mesh/stroke.geom", defines);
    }
    defines["FRAGMENT_STAGE"];
    define_if(defines, key.pass.multisampled, "CHOOSES_SAMPLES");
    define_if(defines, key.surface.is_see_through(), "SEE_THROUGH");
    define_if(defines, hides_back_of_volume(key), "HIDES_BACK_OF_VOLUME");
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
