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
template <class T> std::shared_ptr<T> shared(std::shared_ptr<const T> attrib) {
    return std::const_pointer_cast<T>(std::move(attrib));
}
std::optional<std::shared_ptr<RenderAttrib>> find_attrib(const RenderState& state, const AttribClass& type);
RenderState without_attrib(const RenderState& state, const AttribClass& type);

using StateArgument = std::variant<RenderState, std::shared_ptr<PbrMaterial>>;
inline RenderState state_of(const StateArgument& state) {
    return state.index() == 0 ? std::get<0>(state) : with_material({}, std::get<1>(state));
}

/// Converts each value to the type of the effect's parameter of that name.
ParamValues read_params(const Effect& effect, const py::dict& values);

/// "all", a crease angle in degrees, or None.
using EdgesArgument = std::optional<std::variant<float, std::string>>;
std::optional<float> read_edges(const EdgesArgument& edges);

} // namespace burnish::python
