/// Writes a stack of effects as GLSL, to follow a stage's own text. shaders/mesh/hooks.glsl declares what it
/// defines.
#pragma once

#include <burnish/shading/detail/effect_code.hpp>

namespace burnish {

struct Splice {
    std::vector<detail::Hook> hooks; ///< Those that the stage calls.
    int first_row;                   ///< Among the node's extra rows.
    int first_sampler;               ///< Those before it are the material's.
};

std::string splice(const detail::EffectStack& effects, const Splice& stage);

/// How many rows the parameters take, and how many textures.
int row_count(const detail::EffectStack& effects);
int texture_count(const detail::EffectStack& effects);

} // namespace burnish
