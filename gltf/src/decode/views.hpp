#pragma once

#include "check/document.hpp"
#include "read/container.hpp"
#include "read/resources.hpp"

namespace burnish::gltf {

/// The bytes of every buffer view. They are located first and read later, so that images can be checked
/// against the limits in between.
class Views {
public:
    /// Locates the buffers, without reading them.
    Views(const Document& document, const std::optional<Blob>& binary_chunk, Resources& resources);
    /// A view's bytes as stored, which may be compressed.
    const Blob& stored(Index view) const { return stored_[view]; }

    /// Reads and decompresses the views.
    void read();
    Bytes operator[](Index view) const { return views_[view].span(); }
    /// The allocation that a zero-copy array into this view must keep alive, and its size.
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
