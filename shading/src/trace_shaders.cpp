#include <burnish/shading/detail/trace_shaders.hpp>

#include "defines.hpp"
#include "row_macros.hpp"
#include "surface_defines.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace burnish::detail {
namespace {

PassKey pass_with(const TraceFeatures& features) {
    return {.environment = features.environment,
            .directional_lights = features.directional_lights,
            .point_lights = features.positional_lights,
            .spot_lights = features.positional_lights};
}

/// A whole shader passes varyings of its own, which a hit does not have. Its surface keeps the material's
/// base colour.
EffectStack without_whole_shader(EffectStack effects) {
    for (auto& effect : effects) {
        effect = effect->has(Hook::FRAGMENT_SHADER) ? effect->without_hooks() : effect;
    }
    return effects;
}

/// A kernel's file, and the switch that it is compiled with, if any.
std::pair<const char*, const char*> source_of(Kernel kernel) {
    switch (kernel) {
    case Kernel::GENERATE: return {"trace/generate.comp", nullptr};
    case Kernel::REGENERATE: return {"trace/generate.comp", "REGENERATES"};
    case Kernel::MISS: return {"trace/miss.comp", nullptr};
    case Kernel::ACCUMULATE: return {"trace/accumulate.comp", nullptr};
    case Kernel::FIND_HITS: return {"trace/find_hits.comp", nullptr};
    case Kernel::TRACE_SHADOWS: return {"trace/trace_shadows.comp", "TRACES_SHADOWS"};
    case Kernel::SORT_HITS: return {"trace/sort_hits.comp", nullptr};
    case Kernel::CLEAR: return {"trace/clear.comp", nullptr};
    case Kernel::DEMODULATE: return {"denoise/demodulate.comp", nullptr};
    case Kernel::BLUR_VARIANCE: return {"denoise/blur_variance.comp", nullptr};
    case Kernel::DENOISE: return {"denoise/denoise.comp", nullptr};
    case Kernel::FIND_FRAGMENTS: return {"deferred/find_fragments.comp", "TRACES_FRAGMENTS"};
    case Kernel::RESUME_FRAGMENTS: return {"deferred/resume_fragments.comp", "TRACES_FRAGMENTS"};
    case Kernel::BUILD_TREES: return {"stack/build_trees.comp", "STACKED"};
    case Kernel::FILL: return {"screen/fill.comp", nullptr};
    case Kernel::PACK: return {"screen/pack.comp", nullptr};
    case Kernel::POSE_WORLDS: break;
    }
    return {"stack/pose_worlds.comp", nullptr};
}

} // namespace

std::string make_hit_source(const HitKey& key, const EffectStack& all_effects) {
    const EffectStack effects = without_whole_shader(all_effects);
    const bool is_lit_stage = key.stage == HitStage::PATH || key.stage == HitStage::FINISH;
    ShaderKey shader_key{key.surface, pass_with(key.features)};
    SurfaceKey& surface = shader_key.surface;
    // A capture and the shaders of its hits must have the same members in their points.
    surface.vertex.first_uvs = surface.vertex.first_uvs && (key.posed || surface.has(LobeKind::ANISOTROPY));
    shader_key.pass.kind = is_lit_stage ? PassKind::COLOR : PassKind::SHADOW;
    // Light bounces off both sides, and many paths average a dither into a blend.
    surface.double_sided = surface.double_sided || key.stage != HitStage::QUERY;
    if (surface.transparency == TransparencyMode::DITHER) {
        surface.transparency = TransparencyMode::ALPHA;
    }
    surface.effects.needs.scene_color = surface.effects.needs.scene_position = false;

    shaders::Defines defines = surface_defines(shader_key, effects);
    defines.merge(trace_defines(key.features));
    defines.merge(trace_row_macros());
    defines["TRACED"];
    defines["CAPTURED_ROWS"] = std::to_string(count_captured_rows(defines));
    define_if(defines, key.posed, "POSED");
    define_if(defines, is_lit_stage, "TRACES_PATHS");
    define_if(defines, key.stage == HitStage::QUERY, "QUERIES");
    define_if(defines, surface.has(LobeKind::TRANSMISSION) && surface.has(LobeKind::VOLUME), "REFRACTS");
    define_if(defines, surface.has(LobeKind::TRANSMISSION) || surface.has(LobeKind::DIFFUSE_TRANSMISSION),
              "TRANSMITS");
    define_if(defines, surface.effects.needs.derivatives, "TAKES_DERIVATIVES");
    define_if(defines, surface.effects.needs.visibility, "READS_VISIBILITY");
    define_if(defines,
              std::ranges::any_of(effects, [](const auto& effect) { return effect->has(Hook::FINISH); }),
              "HAS_FINISH_HOOK");

    std::vector hooks{Hook::SURFACE, Hook::CLIP};
    if (shader_key.is_lit()) {
        hooks.push_back(Hook::LIGHT);
    }
    if (is_lit_stage) {
        hooks.push_back(Hook::FINISH);
    }
    return shaders::assemble(fmt::format("trace/{}.comp", to_string(key.stage)), defines) +
           splice_hooks(surface, effects, hooks);
}

ShaderSource make_capture_source(const SurfaceKey& key, const EffectStack& effects) {
    const shaders::Defines defines = surface_defines({key, {.kind = PassKind::SHADOW}}, effects);
    shaders::Defines capture = trace_defines({});
    capture["CAPTURES"];
    capture["CAPTURED_ROWS"] = std::to_string(count_captured_rows(defines));
    return make_vertex_stages(key, effects, defines, capture);
}

int captured_rows(const SurfaceKey& key, const EffectStack& effects) {
    return count_captured_rows(surface_defines({key, {.kind = PassKind::SHADOW}}, effects));
}

std::string make_kernel_source(const KernelKey& key) {
    shaders::Defines defines = pass_defines(pass_with(key.features));
    defines.merge(trace_defines(key.features));
    defines.merge(row_macros(true));
    const auto [file, define] = source_of(key.kernel);
    define_if(defines, define != nullptr, define);
    return shaders::assemble(file, defines);
}

} // namespace burnish::detail
