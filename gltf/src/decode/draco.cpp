#include "decode/draco.hpp"

#include <draco/compression/decode.h>

namespace burnish::gltf {
namespace {

ComponentType component_type(draco::DataType type) {
    switch (type) {
    case draco::DT_INT8: return ComponentType::INT8;
    case draco::DT_UINT8: return ComponentType::UINT8;
    case draco::DT_INT16: return ComponentType::INT16;
    case draco::DT_UINT16: return ComponentType::UINT16;
    case draco::DT_INT32: return ComponentType::INT32;
    case draco::DT_UINT32: return ComponentType::UINT32;
    case draco::DT_FLOAT32: return ComponentType::FLOAT;
    default: throw LoadError("its Draco data has a component type that glTF lacks");
    }
}

DracoMesh::Attribute unpack(const draco::PointAttribute& source, std::size_t vertices, bool normalized) {
    const Format format{component_type(source.data_type()), static_cast<std::size_t>(source.num_components()),
                        normalized};
    std::vector<std::byte> bytes(vertices * format.size());
    for (std::uint32_t vertex = 0; vertex < vertices; ++vertex) {
        const draco::AttributeValueIndex value = source.mapped_index(draco::PointIndex(vertex));
        if (value.value() >= source.size()) {
            throw LoadError("its Draco data is corrupt");
        }
        std::copy_n(reinterpret_cast<const std::byte*>(source.GetAddress(value)), format.size(),
                    &bytes[vertex * format.size()]);
    }
    return {std::move(bytes), format};
}

} // namespace

DracoMesh decode_draco(Bytes data, const Draco& draco, const Primitive& primitive, const Document& document) {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char*>(data.data()), data.size());
    const draco::StatusOr<std::unique_ptr<draco::Mesh>> decoded =
        draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) {
        throw LoadError(fmt::format("its Draco data is corrupt: {}", decoded.status().error_msg()));
    }
    const draco::Mesh& mesh = *decoded.value();

    DracoMesh result;
    result.vertex_count = mesh.num_points();
    result.triangles.reserve(3 * std::size_t{mesh.num_faces()});
    for (std::uint32_t face = 0; face < mesh.num_faces(); ++face) {
        for (const draco::PointIndex& corner : mesh.face(draco::FaceIndex(face))) {
            result.triangles.push_back(corner.value());
        }
    }
    for (const auto& [name, accessor] : primitive.attributes) {
        const auto id = draco.ids.find(name);
        if (id == draco.ids.end()) {
            continue;
        }
        const draco::PointAttribute* attribute =
            mesh.GetAttributeByUniqueId(static_cast<std::uint32_t>(id->second));
        if (!attribute) {
            throw LoadError(fmt::format("its Draco data lacks {}", name));
        }
        result.attributes[name] =
            unpack(*attribute, result.vertex_count, document.accessors[accessor].format.normalized);
    }
    return result;
}

} // namespace burnish::gltf
