#pragma once

#include "budget.hpp"
#include "read/blob.hpp"

namespace burnish::gltf {

struct Repacked3mf {
    std::vector<std::byte> archive;
    float unit = 0; ///< Metres. assimp ignores it.
};

/// A 3MF with one model part and nothing else. assimp reads only the first of the several parts that slicers
/// write, and its version 5.2 frees a thumbnail twice.
Repacked3mf repack_3mf(Bytes file, LoadBudget& budget);

} // namespace burnish::gltf
