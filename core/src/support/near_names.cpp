#include <burnish/core/detail/near_names.hpp>

#include <burnish/core/detail/files.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <optional>
#include <set>

namespace burnish::detail {
namespace {

/// The Damerau-Levenshtein distance (optimal string alignment), or nothing once it must exceed `limit`.
std::optional<std::size_t> edit_distance(std::string_view a, std::string_view b, std::size_t limit) {
    if (a.size() > b.size() + limit || b.size() > a.size() + limit) {
        return std::nullopt;
    }
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    std::vector<std::size_t> above = row;
    std::vector<std::size_t> two_above = row;
    for (std::size_t i = 1; i <= a.size() && std::ranges::min(row) <= limit; ++i) {
        two_above.swap(above);
        above.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return row.back() <= limit ? std::optional(row.back()) : std::nullopt;
}

std::optional<std::size_t> distance_if_near(const std::string& name, const std::string& choice) {
    constexpr std::size_t max_length = 200; // It bounds the work for names that come from files.
    if (std::max(name.size(), choice.size()) > max_length) {
        return std::nullopt;
    }
    if (name.size() >= 3 && choice.find(name) != std::string::npos) {
        return choice.size() - name.size();
    }
    return edit_distance(name, choice, std::min<std::size_t>(std::max(name.size(), choice.size()) / 3, 4));
}

} // namespace

std::vector<std::string_view> near_names(std::string_view name, std::span<const std::string_view> choices) {
    const std::string wanted = lower_case(std::string(name));
    std::set<std::pair<std::size_t, std::string_view>> nearest;
    for (const std::string_view choice : choices) {
        if (const auto distance = distance_if_near(wanted, lower_case(std::string(choice)))) {
            nearest.emplace(*distance, choice);
        }
        if (nearest.size() > 3) {
            nearest.erase(std::prev(nearest.end()));
        }
    }
    std::vector<std::string_view> names;
    for (const auto& [distance, choice] : nearest) {
        if (distance <= 2 * nearest.begin()->first) { // A close match makes far ones noise.
            names.push_back(choice);
        }
    }
    return names;
}

std::string suggest(std::string_view name, std::span<const std::string_view> choices) {
    const std::vector<std::string_view> names = near_names(name, choices);
    return names.empty() ? "" : fmt::format("; did you mean '{}'?", fmt::join(names, "' or '"));
}

} // namespace burnish::detail
