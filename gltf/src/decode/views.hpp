#pragma once

#include "check/document.hpp"
#include "read/container.hpp"
#include "read/resources.hpp"

namespace burnish::gltf {

/// The bytes of every buffer view, in two steps, between which the images are held to the limits.
class Views {
public:
    /// Finds the buffers.
    Views(const Document& document, const std::optional<Blob>& binary_chunk, Resources& resources);
    const Blob& stored(Index view) const { return stored_[view]; }

    /// Reads and decompresses them.
    void read();
    Bytes operator[](Index view) const { return views_[view].span(); }
    /// For an array that is used where it lies, and so keeps its whole buffer alive.
    std::shared_ptr<const void> storage(Index view) const { return views_[view].storage(); }

private:
    const Document& document_;
    std::vector<Blob> stored_;
    std::vector<SharedArray<std::byte>> views_;
};

} // namespace burnish::gltf
