/// States and effects in the JSON of a material file, for pickles.
#pragma once

#include <burnish/core/render_state.hpp>
#include <burnish/shading/effect.hpp>
#include <burnish/shading/pbr_material.hpp>

namespace burnish::detail {

/// The objects that serialised text refers to by index, so that whoever stores the text can keep them shared.
struct ObjectTable {
    std::vector<std::shared_ptr<Texture>> textures;
    std::vector<std::shared_ptr<PbrMaterial>> materials;
    std::vector<std::shared_ptr<Effect>> effects;
};

std::string state_to_text(const RenderState& state, ObjectTable& objects);
std::string effect_to_text(const Effect& effect, ObjectTable& objects);
/// Both throw `LoadError`.
RenderState state_from_text(std::string_view text, const ObjectTable& objects);
std::shared_ptr<Effect> effect_from_text(std::string_view text, const ObjectTable& objects);

} // namespace burnish::detail
