#pragma once

#include "budget.hpp"
#include "read/blob.hpp"
#include "warnings.hpp"

#include <nlohmann/json.hpp>

#include <optional>

namespace burnish::gltf {

struct Container {
    nlohmann::json json;
    std::optional<Blob> binary; ///< The BIN chunk of a .glb.
};

/// Tells .glb from .gltf by the content, and parses the JSON.
Container read_container(const Blob& file, LoadBudget& budget, Warnings& warnings);

/// Throws for a Git LFS pointer file, which stands in for a large file that was never fetched.
void refuse_lfs_pointer(const Blob& file);

} // namespace burnish::gltf
