/// How effects, and whole shaders, reach a node.
#pragma once

#include <burnish/core/node.hpp>
#include <burnish/shading/effect.hpp>

#include <map>

namespace burnish {

/// By the parameter's name.
using ParamValues = std::map<std::string, ParamValue, std::less<>>;

/// An effect, with the parameters in which a node differs from it.
struct AppliedEffect {
    std::shared_ptr<Effect> effect;
    ParamValues overrides{};

    ParamValue value_of(std::size_t param) const;
    /// Metres.
    float margin() const;
};

/// Effects in order, ancestors' first. One that an ancestor has too applies once, and the nearer override
/// wins.
class EffectAttrib final : public RenderAttrib {
public:
    /// Throws as `Effect::set_param` does.
    static std::shared_ptr<const EffectAttrib> create(const std::vector<AppliedEffect>& effects = {});

    const std::vector<AppliedEffect>& get_effects() const { return effects_; }

    PrioritizedAttrib compose(const PrioritizedAttrib& ancestor,
                              const PrioritizedAttrib& child) const override;
    std::string output() const override;

private:
    EffectAttrib() = default;

    std::vector<AppliedEffect> effects_;
};

/// A whole vertex and fragment shader in place of the material's shading. It draws as an unlit surface does,
/// in every pass. docs/effects.md lists the inputs that Burnish fills.
class ShaderAttrib final : public RenderAttrib {
public:
    /// Uniforms start at zero, or white, and `margin` is as an effect's. Throws `std::invalid_argument` for a
    /// declaration that cannot be served.
    static std::shared_ptr<const ShaderAttrib> create(std::string vertex, std::string fragment,
                                                      const ParamValues& uniforms = {}, float margin = 0);

    const std::string& get_vertex() const { return vertex_; }
    const std::string& get_fragment() const { return fragment_; }
    /// Its parameters are the uniforms, which are live.
    const std::shared_ptr<Effect>& get_effect() const { return effect_; }

    std::string output() const override { return "ShaderAttrib()"; }

private:
    ShaderAttrib() = default;

    std::string vertex_;
    std::string fragment_;
    std::shared_ptr<Effect> effect_;
};

/// Each of these takes the effect to the end of the list, or if it is there already adds to its overrides.
RenderState with_effect(const RenderState& state, std::shared_ptr<Effect> effect,
                        const ParamValues& overrides = {});
Node& add_effect(Node& node, std::shared_ptr<Effect> effect, const ParamValues& overrides = {});

/// Makes the node follow the effect again in these parameters, or with no names in all.
Node& reset_effect(Node& node, const Effect& effect, const std::vector<std::string>& names = {});
Node& remove_effect(Node& node, const Effect& effect);

} // namespace burnish
