#include <burnish/shading/factors.hpp>

#include <burnish/core/detail/require.hpp>
#include <burnish/core/errors.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace burnish {

glm::vec4 Factor::clamp(glm::vec4 value) const {
    for (int i = 0; i < 4; ++i) {
        if (i >= width || std::isnan(value[i])) {
            value[i] = initial[i];
        } else if (value[i] != 0 || !or_zero) {
            value[i] = std::clamp(value[i], low, high);
        }
    }
    return value;
}

FactorSet::FactorSet(std::span<const Factor> factors) : factors_(factors), values_(factors.size()) {
    std::ranges::transform(factors, values_.begin(), &Factor::initial);
}

std::size_t FactorSet::index_of_factor(std::string_view name) const {
    const auto found = std::ranges::find(factors_, name, &Factor::name);
    if (found == factors_.end()) {
        throw NotFoundError(fmt::format("there is no factor '{}'", name));
    }
    return static_cast<std::size_t>(found - factors_.begin());
}

void FactorSet::set_factor(std::string_view name, const glm::vec4& value) {
    const std::size_t index = index_of_factor(name);
    const Factor& factor = factors_[index];
    if (!factor.or_zero || value.x != 0) {
        detail::require_all_within(name, detail::floats_of(value).first(factor.width), factor.low,
                                   factor.high);
    }
    values_[index] = factor.clamp(value); // This only resets the unused components.
    touch();
}

void FactorSet::copy_factors(const FactorSet& other) {
    values_ = other.values_;
    touch();
}

std::vector<std::string> FactorSet::list_factors(bool changed_only) const {
    std::vector<std::string> list;
    for (std::size_t i = 0; i < factors_.size(); ++i) {
        const Factor& factor = factors_[i];
        if (changed_only && values_[i] == factor.initial) {
            continue;
        }
        const std::string numbers =
            fmt::format("{:g}", fmt::join(detail::floats_of(values_[i]).first(factor.width), ", "));
        list.push_back(fmt::format("{}={}", factor.name, factor.width == 1 ? numbers : "(" + numbers + ")"));
    }
    return list;
}

} // namespace burnish
