#include <burnish/shading/detail/deferred_shaders.hpp>

#include "defines.hpp"
#include "row_macros.hpp"
#include "surface_defines.hpp"

#include <fmt/format.h>

namespace burnish::detail {

FragmentKey simplified(FragmentKey key) {
    const SurfaceKey surface = key.shader.surface;
    const PassKey pass = key.shader.pass;
    if (key.stage == FragmentStage::SHADE) {
        key.shader = PbrShaderGenerator(pass).make_key(surface);
    } else if (key.stage == FragmentStage::SKY) {
        key.shader = {{},
                      {.tone_mapping = pass.tone_mapping,
                       .multi_view = pass.multi_view,
                       .stacked = pass.stacked,
                       .lens = pass.lens}};
    } else {
        key.shader = {key.posed ? surface : SurfaceKey{.vertex = {.normals = surface.vertex.normals}},
                      {.kind = PassKind::SHADOW,
                       .multi_view = pass.multi_view,
                       .stacked = pass.stacked,
                       .lens = pass.lens}};
    }
    if (key.posed) { // It must have the members that were captured.
        key.shader.surface.vertex = surface.vertex;
    }
    key.composites = key.composites && key.stage != FragmentStage::SHADOW_RAYS;
    key.traces_shadows = key.traces_shadows && key.shader.pass.shadows;
    return key;
}

std::string make_fragment_source(const FragmentKey& key, const EffectStack& effects) {
    const auto& [surface, pass] = key.shader;
    const bool shades = key.stage == FragmentStage::SHADE;
    shaders::Defines defines = surface_defines(key.shader, surface.has_effects() ? effects : EffectStack());
    defines.merge(trace_defines({.anti_aliased = key.layout != SampleLayout::ONE}));
    defines.merge(trace_row_macros());
    defines["DEFERRED"];
    defines["CAPTURED_ROWS"] = std::to_string(count_captured_rows(defines));
    // Past its triangle, a shadow ray could start below the neighbouring one.
    define_if(defines, shades && key.layout == SampleLayout::ONE, "FOLLOWS_PIXEL_RAY");
    define_if(defines, key.posed, "POSED");
    define_if(defines, key.layout == SampleLayout::MULTISAMPLED, "MULTISAMPLED");
    define_if(defines, key.traces_shadows, "DEFERRED_SHADOW_RAYS");
    define_if(defines, pass.kind == PassKind::COLOR, "WRITES_COLOR");
    define_if(defines, may_let_through(surface), "MAY_CLIP");
    define_if(defines, key.composites, "COMPOSITES");
    define_if(defines, pass.kind == PassKind::LABELS, "SOLID_OR_ABSENT");
    define_if(defines, surface.effects.needs.derivatives, "TAKES_DERIVATIVES");
    define_if(defines, hides_back_of_volume(key.shader), "HIDES_BACK_OF_VOLUME");
    if (pass.labels != PassKey().labels) {
        define_aovs(defines, pass, AovTargets::IMAGES);
    }
    return shaders::assemble(fmt::format("deferred/{}.comp", to_string(key.stage)), defines) +
           (shades ? splice_hooks(surface, effects, fragment_hooks(key.shader)) : "");
}

} // namespace burnish::detail
