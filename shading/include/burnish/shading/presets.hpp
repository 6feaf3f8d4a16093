/// States for everyday looks, to assign to a node or to extend. Each has a new material. Colours are linear.
#pragma once

#include <burnish/core/render_state.hpp>
#include <burnish/core/texture.hpp>

#include <glm/glm.hpp>

namespace burnish::presets {

/// An alpha below 1 blends, here and in `flat` and `overlay`.
RenderState pbr(const glm::vec4& color = glm::vec4(1), float metallic = 0, float roughness = 0.5f);
/// Unlit: the colour comes out as it is.
RenderState flat(const glm::vec4& color = glm::vec4(1));
/// Gives off light of that luminance, and reflects none.
RenderState emissive(const glm::vec3& color = glm::vec3(1), float nits = 1);
RenderState textured(std::shared_ptr<Texture> texture, float roughness = 0.5f);
/// A picture that glows behind glass. White has that luminance.
RenderState screen(std::shared_ptr<Texture> texture, float nits = 1);
/// Unlit, in front of everything, and from both sides.
RenderState overlay(const glm::vec4& color = glm::vec4(1));
RenderState thin_glass(const glm::vec3& tint = glm::vec3(1), float roughness = 0);
/// Only a shell, so compose it onto the node's own state. `fill` is its opacity head on.
RenderState highlight(const glm::vec4& color = {1, 0.4f, 0.03f, 1}, float fill = 0.2f);

} // namespace burnish::presets
