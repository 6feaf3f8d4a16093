#include <burnish/core/extras.hpp>

#include <burnish/core/detail/require.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace burnish {
namespace {

void require_shallow_json(const std::string& text) {
    const auto check_depth = [](int depth, nlohmann::json::parse_event_t, const nlohmann::json&) {
        if (depth > HasExtras::max_extras_depth) {
            throw std::invalid_argument(
                fmt::format("extras must nest at most {} deep", HasExtras::max_extras_depth));
        }
        return depth == 0; // Nothing below the root need be kept.
    };
    detail::require(!nlohmann::json::parse(text, check_depth, false).is_discarded(), "extras must be JSON");
}

} // namespace

void HasExtras::set_extras(std::string json) {
    if (!json.empty()) {
        require_shallow_json(json);
    }
    extras_ = std::move(json);
}

} // namespace burnish
