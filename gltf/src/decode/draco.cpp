#include "decode/draco.hpp"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

namespace burnish::gltf {
namespace {

draco::DecoderBuffer buffer_of(Bytes data) {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char*>(data.data()), data.size());
    return buffer;
}

struct Counts {
    std::uint32_t vertices = 0;
    std::uint32_t faces = 0;
};

/// The layout is that of the Draco Bitstream Specification 2.2, the version that the extension prescribes.
Counts read_counts(Bytes data, std::string_view path) {
    const auto expect = [path](bool holds) {
        if (!holds) {
            throw LoadError(fmt::format("{}: its Draco data is corrupt", path));
        }
    };
    draco::DecoderBuffer buffer = buffer_of(data);
    draco::DracoHeader header{};
    expect(draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok());
    if (header.version_major != 2 || header.version_minor != 2) {
        throw LoadError(fmt::format("{}: its Draco data is of version {}.{}, and glTF needs 2.2", path,
                                    header.version_major, header.version_minor));
    }
    if (draco::GeometryMetadata skipped; (header.flags & METADATA_FLAG_MASK) != 0) {
        expect(draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &skipped));
    }
    Counts counts;
    if (std::uint8_t traversal = 0; header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING) {
        expect(buffer.Decode(&traversal) && draco::DecodeVarint(&counts.vertices, &buffer) &&
               draco::DecodeVarint(&counts.faces, &buffer));
    } else {
        expect(draco::DecodeVarint(&counts.faces, &buffer) && draco::DecodeVarint(&counts.vertices, &buffer));
    }
    return counts;
}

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

void charge_draco(Bytes data, const Primitive& primitive, const Document& document, LoadBudget& budget) {
    const auto excess = [&](std::uint64_t count, Index accessor) {
        return count - std::min(count, document.accessors[accessor].count);
    };
    const Counts counts = read_counts(data, primitive.path);
    const Index positions = primitive.attributes.at("POSITION");
    const std::uint64_t vertices = excess(counts.vertices, positions);
    const std::uint64_t corners =
        excess(3 * std::uint64_t{counts.faces}, primitive.indices.value_or(positions));
    budget.vertices.take(vertices, primitive.path);
    budget.decoded_bytes.take((vertices * primitive.attributes.size() + corners) * sizeof(glm::vec4),
                              primitive.path);
}

DracoMesh decode_draco(Bytes data, const Draco& draco, const Primitive& primitive, const Document& document) {
    draco::DecoderBuffer buffer = buffer_of(data);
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
