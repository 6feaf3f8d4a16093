#pragma once

#include <burnish/shading/expr.hpp>

#include <optional>

namespace burnish::expr {

/// Every node of an expression is a line of GLSL with inputs.
struct Term {
    std::string code; ///< `$` stands for the parameter.
    Inputs inputs{};
    std::optional<Param> param{};      ///< Without a name, it is given one.
    std::string data_input{};          ///< The name of one that is no colour, even if this term is.
    std::optional<Expr> coordinates{}; ///< Of the first texture that it reads, for the frame of a normal map.
    int depth = 0;
};

Expr sample(std::shared_ptr<Texture> texture, const Expr& coordinates, bool untiled = false,
            std::string name = {});
/// The texel of a normal map, as a normal in the world.
Expr mapped_normal(const Expr& texel, const Expr& scale);

EffectSource compile(const Inputs& fields);

} // namespace burnish::expr
