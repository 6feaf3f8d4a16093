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
    /// As the file has it, which may be compressed.
    const Blob& stored(Index view) const { return stored_[view]; }

    /// Reads and decompresses them.
    void read();
    Bytes operator[](Index view) const { return views_[view].span(); }
    /// What an array that is used where it lies must keep alive, and the size of that.
    std::shared_ptr<const void> storage(Index view) const { return views_[view].storage(); }
    std::size_t storage_size(Index view) const {
        return document_.views[view].meshopt ? views_[view].size() : stored_[view].file_size();
    }

private:
    const Document& document_;
    std::vector<Blob> stored_;
    std::vector<SharedArray<std::byte>> views_;
};

} // namespace burnish::gltf
