#include "effects/glsl_text.hpp"

#include <burnish/core/detail/near_names.hpp>
#include <burnish/core/detail/require.hpp>
#include <burnish/core/errors.hpp>
#include <burnish/shading/detail/effect_code.hpp>

#include <fmt/ranges.h>

#include <algorithm>

namespace burnish {
namespace {

using detail::ParamType;

void check(const std::string& name, const ParamValue& value) {
    const auto* texture = std::get_if<std::shared_ptr<Texture>>(&value);
    detail::require(!texture || *texture, fmt::format("the texture for '{}' is missing", name));
    for (const double number : detail::numbers_of(value)) {
        detail::require_finite(name, static_cast<float>(number));
    }
}

void check(const EffectSource& source) {
    glsl::Names names;
    for (const Param& param : source.params) {
        detail::require(glsl::is_identifier(param.name),
                        fmt::format("'{}' cannot name a parameter in GLSL", param.name));
        detail::require(names.insert(param.name).second,
                        fmt::format("two parameters are called '{}'", param.name));
        detail::require(!param.follows || param.follows->describe_factor(param.factor).width ==
                                              std::ssize(detail::numbers_of(param.value)),
                        "a parameter must have the type of the factor that it follows");
        check(param.name, param.value);
    }
    if (const auto* name = std::get_if<std::string>(&source.margin)) {
        const auto found = std::ranges::find(source.params, *name, &Param::name);
        detail::require(found != source.params.end() && detail::type_of(found->value) == ParamType::FLOAT,
                        fmt::format("the margin, '{}', is not a float parameter", *name));
    } else {
        detail::require_within("margin", std::get<float>(source.margin), 0);
    }
}

} // namespace

Effect::Effect(std::string name, EffectSource source)
    : name_(std::move(name)), source_(std::move(source)), code_(detail::EffectCode::of(name_, source_)) {}

std::shared_ptr<Effect> Effect::create(std::string name, EffectSource source) {
    check(source);
    return std::shared_ptr<Effect>(new Effect(std::move(name), std::move(source)));
}

EffectSource Effect::get_source() const {
    EffectSource source = source_;
    for (std::size_t i = 0; i < source.params.size(); ++i) {
        source.params[i].value = value_of(i);
    }
    return source;
}

std::size_t Effect::index_of_param(std::string_view name) const {
    const auto found = std::ranges::find(source_.params, name, &Param::name);
    if (found == source_.params.end()) {
        std::vector<std::string_view> names;
        std::ranges::transform(source_.params, std::back_inserter(names), &Param::name);
        throw NotFoundError(fmt::format("the effect '{}' has no parameter '{}' among [{}]{}", name_, name,
                                        fmt::join(names, ", "), detail::suggest(name, names)));
    }
    return static_cast<std::size_t>(found - source_.params.begin());
}

ParamValue Effect::value_of(std::size_t param) const {
    const Param& own = source_.params.at(param);
    if (!own.follows) {
        return own.value;
    }
    const glm::dvec4 value = own.follows->get_factor(own.factor);
    return detail::make_param_value(detail::type_of(own.value),
                                    {&value.x, detail::numbers_of(own.value).size()});
}

ParamValue Effect::conform(std::string_view name, const ParamValue& value) const {
    const Param& param = source_.params[index_of_param(name)];
    const ParamType given = detail::type_of(value);
    const ParamType wanted = detail::type_of(param.value);
    check(param.name, value);
    if (given == wanted) {
        return value;
    }
    std::vector<double> numbers = detail::numbers_of(value);
    const bool takes_floats =
        wanted == ParamType::FLOAT || (wanted >= ParamType::VEC2 && wanted <= ParamType::VEC4);
    if (given <= ParamType::INT && takes_floats) {
        numbers.assign(detail::numbers_of(param.value).size(), double{numbers.front()});
    } else if (given == ParamType::VEC3 && wanted == ParamType::VEC4) {
        numbers.push_back(1);
    } else {
        throw std::invalid_argument(
            fmt::format("'{}' is of type {}, not {}", name, to_string(wanted), to_string(given)));
    }
    return detail::make_param_value(wanted, numbers);
}

Effect& Effect::set_param(std::string_view name, const ParamValue& value) {
    Param& param = source_.params[index_of_param(name)];
    ParamValue conformed = conform(name, value);
    if (param.follows) {
        glm::vec4 padded(0);
        std::ranges::copy(detail::numbers_of(conformed), &padded.x);
        param.follows->set_factor(param.factor, padded);
    }
    param.value = std::move(conformed);
    touch();
    if (detail::type_of(param.value) == ParamType::TEXTURE) {
        structure_stamp_ = get_stamp();
    }
    return *this;
}

Stamp Effect::get_deep_stamp() const {
    Stamp stamp = get_stamp();
    for (const Param& param : source_.params) {
        stamp = std::max(stamp, param.follows ? param.follows->get_stamp() : 0);
    }
    return stamp;
}

} // namespace burnish
