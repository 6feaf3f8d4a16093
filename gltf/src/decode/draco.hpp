#pragma once

#include "check/document.hpp"
#include "read/container.hpp"

namespace burnish::gltf {

/// A primitive of KHR_draco_mesh_compression, decompressed.
struct DracoMesh {
    struct Attribute {
        std::vector<std::byte> bytes; ///< Packed, with one element for each vertex.
        Format format;
    };

    std::size_t vertex_count = 0;
    std::vector<std::uint32_t> triangles;
    std::map<std::string, Attribute, std::less<>> attributes;
};

/// Charges the budget for vertices and faces beyond the accessors' counts, since Draco allocates by its own
/// header. Throws `LoadError`.
void charge_draco(Bytes data, const Primitive& primitive, const Document& document, LoadBudget& budget);

/// Throws `LoadError`.
DracoMesh decode_draco(Bytes data, const Draco& draco, const Primitive& primitive, const Document& document);

} // namespace burnish::gltf
