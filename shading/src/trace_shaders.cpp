#include <burnish/shading/detail/trace_shaders.hpp>

#include "defines.hpp"
#include "row_macros.hpp"
#include "surface_defines.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace burnish::detail {
namespace {

PassKey pass_with(const TraceFeatures& features) {
    return {.environment = features.environment,
            .directional_lights = features.directional_lights,
            .point_lights = features.positional_lights,
            .spot_lights = features.positional_lights};
}

/// A capture and the shaders of its hits must have the same members in their points.
SurfaceKey traced(SurfaceKey key) {
    key.vertex.first_uvs = key.vertex.first_uvs && key.has(LobeKind::ANISOTROPY);
    return key;
}

/// A whole shader passes varyings of its own, which a hit does not have. Its surface keeps the material's
/// base colour.
EffectStack without_whole_shader(EffectStack effects) {
    for (auto& effect : effects) {
        effect = effect->has(Hook::FRAGMENT_SHADER) ? effect->without_hooks() : effect;
    }
    return effects;
}

/// One for each smooth member in mesh/varyings.inc.
int count_captured_rows(const shaders::Defines& defines) {
    const auto count = [&](const char* name) { return static_cast<int>(defines.count(name)); };
    return 1 + count("HAS_NORMALS") + count("HAS_TANGENTS") + count("HAS_COLORS") + count("HAS_FIRST_UVS") +
           2 * count("HAS_LOCAL_POSITION") + std::stoi(defines.at("UV_VARYING_COUNT"));
}

} // namespace

std::string make_hit_source(const HitKey& key, const EffectStack& all_effects) {
    const EffectStack effects = without_whole_shader(all_effects);
    const bool is_lit_stage = key.stage == HitStage::PATH || key.stage == HitStage::FINISH;
    ShaderKey shader_key{traced(key.surface), pass_with(key.features)};
    SurfaceKey& surface = shader_key.surface;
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
    const shaders::Defines defines = surface_defines({traced(key), {.kind = PassKind::SHADOW}}, effects);
    shaders::Defines capture = trace_defines({});
    capture["CAPTURES"];
    capture["CAPTURED_ROWS"] = std::to_string(count_captured_rows(defines));
    return make_vertex_stages(key, effects, defines, capture);
}

int captured_rows(const SurfaceKey& key, const EffectStack& effects) {
    return count_captured_rows(surface_defines({traced(key), {.kind = PassKind::SHADOW}}, effects));
}

std::string make_kernel_source(const KernelKey& key) {
    shaders::Defines defines = pass_defines(pass_with(key.features));
    defines.merge(trace_defines(key.features));
    define_if(defines, key.kernel == Kernel::REGENERATE, "REGENERATES");
    define_if(defines, key.kernel == Kernel::TRACE_SHADOWS, "TRACES_SHADOWS");
    const Kernel file = key.kernel == Kernel::REGENERATE ? Kernel::GENERATE : key.kernel;
    return shaders::assemble(
        fmt::format("{}/{}.comp", file >= Kernel::DEMODULATE ? "denoise" : "trace", to_string(file)),
        defines);
}

} // namespace burnish::detail
