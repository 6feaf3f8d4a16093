/// Suggestions for a name that may be misspelt.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace burnish::detail {

/// Up to three of the choices, nearest first, that contain the name or lie within a few edits of it. Letter
/// case is ignored.
std::vector<std::string_view> near_names(std::string_view name, std::span<const std::string_view> choices);

/// The end of a message: "; did you mean 'a' or 'b'?", or nothing if no choice is near.
std::string suggest(std::string_view name, std::span<const std::string_view> choices);

} // namespace burnish::detail
