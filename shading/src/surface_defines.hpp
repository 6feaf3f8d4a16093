/// What every shader of a surface is made from: macros, in front of the fixed files in shaders/, and after
/// those the text of any effects.
#pragma once

#include <burnish/shaders/assemble.hpp>
#include <burnish/shading/pbr_shader_generator.hpp>

namespace burnish {

/// The macros that describe the key's material, maps, vertices and effects.
shaders::Defines surface_defines(const ShaderKey& key, const detail::EffectStack& effects);

/// The effects' text for those hooks.
std::string splice_hooks(const SurfaceKey& key, const detail::EffectStack& effects,
                         std::vector<detail::Hook> hooks);

/// All but the fragment shader.
ShaderSource make_vertex_stages(const SurfaceKey& key, const detail::EffectStack& effects,
                                const shaders::Defines& defines, const shaders::Defines& for_last_stage = {});

/// The hooks that follow the vertex stage in that pass.
std::vector<detail::Hook> fragment_hooks(const ShaderKey& key);

enum class AovTargets : std::uint8_t { ATTACHMENTS, IMAGES };
/// Declares the pass's AOVs for mesh/aovs.glsl. Images take the units from 1 on.
void define_aovs(shaders::Defines& defines, const PassKey& pass, AovTargets targets);

/// The rows of one captured corner of a surface with these defines.
int count_captured_rows(const shaders::Defines& defines);

/// Below the best quality, a volume is drawn by its front faces alone.
bool hides_back_of_volume(const ShaderKey& key);

} // namespace burnish
