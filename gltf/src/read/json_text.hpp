#pragma once

#include "budget.hpp"
#include "read/blob.hpp"

#include <nlohmann/json.hpp>

namespace burnish::gltf {

/// Holds the text to the limits, a piece at a time, before the parser takes any memory.
nlohmann::json parse_json(const Blob& text, LoadBudget& budget);

} // namespace burnish::gltf
