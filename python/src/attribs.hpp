#pragma once

#include "binding.hpp"

namespace burnish::python {

/// A stage, or just its mode.
using StageArgument = std::variant<TextureStage, StageMode>;
TextureStage stage_of(const StageArgument& stage);
/// None means every stage.
std::optional<StageMode> mode_of(const std::optional<StageArgument>& stage);

using AttribClass = Hinted<"type[burnish.RenderAttrib]">;
/// Python has no const, and attributes have nothing to change.
std::optional<std::shared_ptr<RenderAttrib>> find_attrib(const RenderState& state, const AttribClass& type);
RenderState without_attrib(const RenderState& state, const AttribClass& type);

} // namespace burnish::python
