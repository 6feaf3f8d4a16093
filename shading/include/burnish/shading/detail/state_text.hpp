/// States and effects in the JSON of a material file, for pickles.
#pragma once

#include <burnish/core/render_state.hpp>
#include <burnish/shading/effect.hpp>
#include <burnish/shading/pbr_material.hpp>

namespace burnish::detail {

/// The editable objects that a text names by number, so that whoever stores it can keep them shared.
struct Shelf {
    std::vector<std::shared_ptr<Texture>> textures;
    std::vector<std::shared_ptr<PbrMaterial>> materials;
    std::vector<std::shared_ptr<Effect>> effects;
};

std::string state_to_text(const RenderState& state, Shelf& shelf);
std::string effect_to_text(const Effect& effect, Shelf& shelf);
/// Both throw `LoadError`.
RenderState state_from_text(std::string_view text, const Shelf& shelf);
std::shared_ptr<Effect> effect_from_text(std::string_view text, const Shelf& shelf);

} // namespace burnish::detail
