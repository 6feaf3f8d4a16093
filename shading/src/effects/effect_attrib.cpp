#include <burnish/core/detail/require.hpp>
#include <burnish/shading/detail/effect_code.hpp>
#include <burnish/shading/effect_attrib.hpp>

#include <fmt/ranges.h>

#include <algorithm>

namespace burnish {
namespace {

template <class Change> RenderState with_effects_changed(const RenderState& state, Change change) {
    const PrioritizedAttrib* own = state.find(typeid(EffectAttrib));
    std::vector<AppliedEffect> effects =
        own ? state.get_attrib<EffectAttrib>()->get_effects() : std::vector<AppliedEffect>();
    change(effects);
    return effects.empty() ? state.without_attrib<EffectAttrib>()
                           : state.with_attrib(EffectAttrib::create(effects), own ? own->priority : 0);
}

} // namespace

ParamValue AppliedEffect::value_of(std::size_t param) const {
    const auto found = overrides.find(effect->code()->params[param].name);
    return found == overrides.end() ? effect->value_of(param) : found->second;
}

float AppliedEffect::margin() const {
    const auto* name = std::get_if<std::string>(&effect->get_margin());
    return name ? std::abs(std::get<float>(value_of(effect->index_of_param(*name))))
                : std::get<float>(effect->get_margin());
}

std::shared_ptr<const EffectAttrib> EffectAttrib::create(const std::vector<AppliedEffect>& effects) {
    const std::shared_ptr<EffectAttrib> attrib(new EffectAttrib);
    for (const auto& [effect, overrides] : effects) {
        detail::require(effect != nullptr, "the effect is missing");
        const auto earlier = std::ranges::find(attrib->effects_, effect, &AppliedEffect::effect);
        AppliedEffect& applied = earlier == attrib->effects_.end()
                                     ? attrib->effects_.emplace_back(AppliedEffect{effect})
                                     : *earlier;
        for (const auto& [name, value] : overrides) {
            applied.overrides[name] = effect->conform(name, value);
        }
    }
    return attrib;
}

PrioritizedAttrib EffectAttrib::compose(const PrioritizedAttrib& ancestor,
                                        const PrioritizedAttrib& child) const {
    if (ancestor.priority > child.priority) {
        return ancestor;
    }
    std::vector<AppliedEffect> both = static_cast<const EffectAttrib&>(*ancestor.attrib).effects_;
    std::ranges::copy(static_cast<const EffectAttrib&>(*child.attrib).effects_, std::back_inserter(both));
    return {create(both), child.priority};
}

std::string EffectAttrib::output() const {
    std::vector<std::string> names;
    std::ranges::transform(effects_, std::back_inserter(names),
                           [](const AppliedEffect& applied) { return applied.effect->get_name(); });
    return fmt::format("EffectAttrib({})", fmt::join(names, ", "));
}

RenderState with_effect(const RenderState& state, std::shared_ptr<Effect> effect,
                        const ParamValues& overrides) {
    return with_effects_changed(state, [&](std::vector<AppliedEffect>& effects) {
        effects.push_back({std::move(effect), overrides});
    });
}

Node& add_effect(Node& node, std::shared_ptr<Effect> effect, const ParamValues& overrides) {
    return node.set_state(with_effect(node.get_state(), std::move(effect), overrides));
}

Node& reset_effect(Node& node, const Effect& effect, const std::vector<std::string>& names) {
    for (const std::string& name : names) {
        effect.index_of_param(name); // A misspelt name would otherwise do nothing, silently.
    }
    return node.set_state(with_effects_changed(node.get_state(), [&](std::vector<AppliedEffect>& effects) {
        for (AppliedEffect& applied : effects) {
            std::erase_if(applied.overrides, [&](const auto& entry) {
                return applied.effect.get() == &effect &&
                       (names.empty() || std::ranges::count(names, entry.first) > 0);
            });
        }
    }));
}

Node& remove_effect(Node& node, const Effect& effect) {
    return node.set_state(with_effects_changed(node.get_state(), [&](std::vector<AppliedEffect>& effects) {
        std::erase_if(effects, [&](const AppliedEffect& applied) { return applied.effect.get() == &effect; });
    }));
}

} // namespace burnish
