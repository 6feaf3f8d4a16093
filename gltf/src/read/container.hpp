#pragma once

#include "allowance.hpp"

#include <nlohmann/json.hpp>

#include <optional>
#include <span>

namespace burnish::gltf {

using Bytes = std::span<const std::byte>;

struct Container {
    nlohmann::json json;
    std::optional<Bytes> binary; ///< The BIN chunk of a .glb, within the file.
};

/// Tells .glb from .gltf by the content, and parses the JSON.
Container read_container(Bytes file, Budget& budget);

/// Throws for the stub that Git leaves in place of a large file that was never fetched.
void refuse_lfs_pointer(Bytes file);

} // namespace burnish::gltf
