// From expressions to a surface hook: one line for each term, and then the assignments.
#include "effects/term.hpp"

#include <burnish/core/detail/require.hpp>

#include <fmt/ranges.h>

#include <algorithm>

namespace burnish::expr {
namespace {

struct Field {
    std::string_view name;
    std::string_view assignment; ///< Of the vec4 `{}`.
    bool is_color = false;
    std::optional<LobeKind> lobe{};
};

/// In the order in which they are assigned.
constexpr std::array fields_of_surface{
    Field{"base_color", "s.base_color = {};", true},
    Field{"alpha", "s.base_color.a = {}.r;"},
    Field{"metallic", "s.metallic = {}.r;"},
    Field{"roughness", "s.roughness = {}.r;"},
    Field{"f0", "s.f0 = {}.rgb;", true},
    Field{"f90", "s.f90 = {}.r;"},
    Field{"emission", "s.emission = {}.rgb;", true},
    Field{"occlusion", "s.occlusion = {}.r;"},
    Field{"normal", "s.normal = safe_normalize({}.xyz);"},
    Field{"normal_map", "s.normal = {}.xyz;"},
    Field{"clearcoat", "s.clearcoat = {}.r;", false, LobeKind::CLEARCOAT},
    Field{"clearcoat_roughness", "s.clearcoat_roughness = {}.r;", false, LobeKind::CLEARCOAT},
    Field{"clearcoat_normal", "s.clearcoat_normal = safe_normalize({}.xyz);", false, LobeKind::CLEARCOAT},
    Field{"sheen_color", "s.sheen_color = {}.rgb;", true, LobeKind::SHEEN},
    Field{"sheen_roughness", "s.sheen_roughness = {}.r;", false, LobeKind::SHEEN},
    Field{"transmission", "s.transmission = saturate({}.r);", false, LobeKind::TRANSMISSION},
    Field{"thickness", "s.thickness = {}.r;", false, LobeKind::VOLUME},
    Field{"attenuation", "s.attenuation = {}.rgb;", true, LobeKind::VOLUME},
    Field{"iridescence", "s.iridescence = saturate({}.r);", false, LobeKind::IRIDESCENCE},
    Field{"film_thickness", "s.film_thickness = {}.r;", false, LobeKind::IRIDESCENCE},
    Field{"anisotropy", "s.anisotropy = saturate({}.r);", false, LobeKind::ANISOTROPY},
    Field{"grain", "s.grain = safe_normalize({0}.xyz - s.normal * dot(s.normal, {0}.xyz));", false,
          LobeKind::ANISOTROPY},
    Field{"diffuse_transmission", "s.diffuse_transmission = saturate({}.r);", false,
          LobeKind::DIFFUSE_TRANSMISSION},
    Field{"diffuse_transmission_color", "s.diffuse_transmission_color = {}.rgb;", true,
          LobeKind::DIFFUSE_TRANSMISSION},
};

class Compiler {
public:
    EffectSource run(const Inputs& fields) {
        std::string assignments;
        for (const Field& field : fields_of_surface) {
            const auto given = fields.find(field.name);
            if (given == fields.end()) {
                continue;
            }
            const Expr& value = kept_.emplace_back(
                field.name == "normal_map" ? mapped_normal(given->second, 1) : given->second);
            assignments +=
                fmt::format(fmt::runtime(field.assignment), variable_for(value.term(), field.is_color)) +
                '\n';
            if (field.lobe && std::ranges::count(source_.lobes, *field.lobe) == 0) {
                source_.lobes.push_back(*field.lobe);
            }
        }
        source_.surface += assignments;
        return std::move(source_);
    }

private:
    std::string variable_for(const Term& term, bool is_color) {
        if (const auto known = variables_.find({&term, is_color}); known != variables_.end()) {
            return known->second;
        }
        std::string inputs;
        for (const auto& [name, input] : term.inputs) {
            inputs += fmt::format("vec4 {} = {}; ", name,
                                  variable_for(input.term(), is_color && name != term.data_input));
        }
        std::string code = term.code;
        if (term.param) {
            code.replace(code.find('$'), 1, "params." + declare(*term.param, is_color));
        }
        const std::string variable = fmt::format("term{}", variables_.size());
        source_.surface += fmt::format("vec4 {0}; {{ {1}{0} = to_vec4({2}); }}\n", variable, inputs, code);
        return variables_[{&term, is_color}] = variable;
    }

    /// A texture that is read twice in one way takes one sampler.
    std::string declare(Param param, bool is_color) {
        const bool is_texture = std::holds_alternative<std::shared_ptr<Texture>>(param.value);
        param.holds_color = is_texture && is_color;
        const auto same = std::ranges::find_if(source_.params, [&](const Param& other) {
            return param.name.empty()
                       ? is_texture && other.value == param.value && other.holds_color == param.holds_color
                       : other.name == param.name;
        });
        if (same != source_.params.end()) {
            detail::require(same->value == param.value,
                            fmt::format("the parameter '{}' is given two values", param.name));
            return same->name;
        }
        if (param.name.empty()) {
            param.name = fmt::format("_{}", source_.params.size());
        }
        return source_.params.emplace_back(std::move(param)).name;
    }

    EffectSource source_;
    std::vector<Expr> kept_; ///< So that no term's address is used twice.
    std::map<std::pair<const Term*, bool>, std::string> variables_;
};

} // namespace

EffectSource compile(const Inputs& fields) {
    std::vector<std::string_view> names;
    std::ranges::transform(fields_of_surface, std::back_inserter(names), &Field::name);
    for (const auto& [name, value] : fields) {
        detail::require(std::ranges::count(names, name) > 0,
                        fmt::format("a surface has no field '{}' among [{}]", name, fmt::join(names, ", ")));
    }
    return Compiler().run(fields);
}

} // namespace burnish::expr
