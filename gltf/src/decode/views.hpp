#pragma once

#include "check/document.hpp"
#include "read/container.hpp"
#include "read/resources.hpp"

namespace burnish::gltf {

/// The bytes of every buffer view, decompressed. The container's binary chunk must outlive it.
class Views {
public:
    Views(const Document& document, std::optional<Bytes> binary_chunk, Resources& resources);

    Bytes operator[](Index view) const { return views_[view]; }

private:
    std::vector<SharedArray<std::byte>> storage_;
    std::vector<Bytes> views_;
};

} // namespace burnish::gltf
