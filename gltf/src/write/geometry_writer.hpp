#pragma once

#include "write/gltf_writer.hpp"

namespace burnish::gltf {

/// Writes the arrays of meshes, each once, in the strict form that glTF asks for.
class GeometryWriter {
public:
    explicit GeometryWriter(GltfWriter& writer) : writer_(writer) {}

    /// Writes a primitive without its material, padded with zeros to that many UV sets and morph targets.
    Json write(const MeshData& mesh, std::size_t uv_sets, std::size_t morph_targets);
    /// The mesh itself if it has tangents or no faces, and else a copy with those of a UV set, which is kept.
    const MeshData& with_tangents(const MeshData& mesh, std::size_t uv_set);

private:
    /// `repair` makes each element valid.
    template <class T>
    Index write_array(const SharedArray<T>& array, T (*repair)(const T&) = nullptr, bool with_bounds = false);
    Index write_indices(const MeshData& mesh);
    Json write_joint_sets(const MeshData& mesh);
    Json write_morph_target(const MorphTarget& target, const MeshData& mesh);
    Index write_zeros(std::size_t width, std::size_t count);

    GltfWriter& writer_;
    std::map<std::tuple<std::shared_ptr<const void>, bool, bool>, Index> arrays_;
    std::map<const MeshData*, Json> joint_sets_;
    std::map<std::pair<std::size_t, std::size_t>, Index> zeros_;
    std::map<std::pair<const MeshData*, std::size_t>, std::shared_ptr<const MeshData>> with_tangents_;
};

} // namespace burnish::gltf
