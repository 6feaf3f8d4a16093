#include <burnish/core/enum_names.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <stdexcept>

namespace burnish::detail {

std::size_t index_of_name(std::string_view name, std::span<const std::string_view> choices) {
    const auto found = std::ranges::find(choices, name);
    if (found == choices.end()) {
        throw std::invalid_argument(fmt::format("'{}' is not one of: {}", name, fmt::join(choices, ", ")));
    }
    return static_cast<std::size_t>(found - choices.begin());
}

} // namespace burnish::detail
