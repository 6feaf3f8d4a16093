/// The shaders that work on fragments. Their files are in shaders/deferred/.
#pragma once

#include <burnish/shading/pbr_shader_generator.hpp>

namespace burnish::detail {

enum class FragmentStage : std::uint8_t {
    SHADE,       ///< Writes the colour if the pass is one of colour, and its AOVs.
    SHADOW_RAYS, ///< Sends a ray to one light.
    SKY,
};
constexpr auto enum_names(FragmentStage) { return names("shade", "shadow_rays", "sky"); }

/// How many samples a pixel has, and how the target holds them.
enum class SampleLayout : std::uint8_t { ONE, TWO_BY_TWO, MULTISAMPLED };

struct FragmentKey {
    ShaderKey shader;
    FragmentStage stage = FragmentStage::SHADE;
    SampleLayout layout = SampleLayout::ONE;
    bool posed = false;          ///< As in `HitKey`.
    bool traces_shadows = false; ///< Otherwise it reads the shadow maps.
    bool composites =
        false; ///< Whether colours are laid behind what the samples hold, and do not replace it.

    bool operator==(const FragmentKey&) const = default;
};

/// Whether a surface's shader may discard a fragment.
inline bool may_clip(const SurfaceKey& key) {
    return key.alpha_mode == AlphaMode::MASK || key.effects.needs.discards;
}

/// Whether a camera ray may have to go on from such a surface. Only a lens shades see-through ones from
/// fragments.
inline bool may_let_through(const SurfaceKey& key) {
    return may_clip(key) || key.transparency != TransparencyMode::NONE || key.has(LobeKind::TRANSMISSION);
}

/// The same key, with what its source does not depend on left at the default.
FragmentKey simplified(FragmentKey key);

/// A compute shader.
std::string make_fragment_source(const FragmentKey& key, const EffectStack& effects);

} // namespace burnish::detail
