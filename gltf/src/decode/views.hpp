#pragma once

#include "check/document.hpp"
#include "read/container.hpp"
#include "read/resources.hpp"

namespace burnish::gltf {

/// The bytes of every buffer view, decompressed.
class Views {
public:
    Views(const Document& document, const SharedArray<std::byte>& binary_chunk, Resources& resources);

    Bytes operator[](Index view) const { return views_[view].span(); }
    /// Arrays and images are used where they lie, so each keeps its whole buffer alive.
    const SharedArray<std::byte>& shared(Index view) const { return views_[view]; }

private:
    std::vector<SharedArray<std::byte>> views_;
};

} // namespace burnish::gltf
