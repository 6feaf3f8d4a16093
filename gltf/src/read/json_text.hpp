#pragma once

#include "budget.hpp"
#include "read/blob.hpp"

#include <nlohmann/json.hpp>

namespace burnish::gltf {

/// Pre-scans the text against the limits, in chunks, before the parser allocates anything.
nlohmann::json parse_json(const Blob& text, LoadBudget& budget);

} // namespace burnish::gltf
