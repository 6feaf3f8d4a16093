#include "decode/primitives.hpp"

#include "decode/draco.hpp"
#include "decode/repair.hpp"

#include <burnish/core/detail/scans.hpp>
#include <burnish/shading/appearance.hpp>

#include <algorithm>

namespace burnish::gltf {
namespace {

/// Finds each of a primitive's arrays, in its Draco data or in an accessor.
class PrimitiveReader {
public:
    PrimitiveReader(const Primitive& primitive, const Document& document, const Views& views,
                    Accessors& accessors)
        : primitive_(primitive), accessors_(accessors),
          vertex_count_(document.accessors[primitive.attributes.at("POSITION")].count) {
        if (primitive.draco) {
            draco_ = decode_draco(views[primitive.draco->view], *primitive.draco, primitive, document);
            vertex_count_ = draco_.vertex_count;
        }
    }

    MeshData read() && {
        MeshData data{.positions = attribute<glm::vec3>("POSITION"),
                      .indices = indices(),
                      .normals = attribute<glm::vec3>("NORMAL"),
                      .colors = attribute<glm::vec4>("COLOR_0"),
                      .tangents = attribute<glm::vec4>("TANGENT"),
                      .mode = primitive_.draco ? PrimitiveMode::TRIANGLES : primitive_.mode};
        while (SharedArray<glm::vec2> uvs =
                   attribute<glm::vec2>(fmt::format("TEXCOORD_{}", data.uvs.size()))) {
            data.uvs.push_back({std::move(uvs)});
        }
        while (SharedArray<glm::u16vec4> joints =
                   attribute<glm::u16vec4>(fmt::format("JOINTS_{}", data.joint_sets.size()))) {
            data.joint_sets.push_back(
                {std::move(joints), attribute<glm::vec4>(fmt::format("WEIGHTS_{}", data.joint_sets.size()))});
        }
        for (const Attributes& target : primitive_.targets) {
            data.morph_targets.push_back({stored<glm::vec3>(target, "POSITION"),
                                          stored<glm::vec3>(target, "NORMAL"),
                                          stored<glm::vec3>(target, "TANGENT")});
        }
        return data;
    }

private:
    template <class T> SharedArray<T> stored(const Attributes& attributes, std::string_view name) {
        const auto found = attributes.find(name);
        if (found == attributes.end()) {
            return {};
        }
        SharedArray<T> array = accessors_.get<T>(found->second);
        if (array.size() != vertex_count_) {
            throw LoadError(
                fmt::format("{} has {} elements, and its Draco data {}", name, array.size(), vertex_count_));
        }
        return array;
    }

    template <class T> SharedArray<T> attribute(std::string_view name) {
        const auto found = draco_.attributes.find(name);
        if (found == draco_.attributes.end()) {
            return stored<T>(primitive_.attributes, name);
        }
        const DracoMesh::Attribute& source = found->second;
        return make_array<T>(vertex_count_, source.format, [&](auto* numbers, std::size_t width) {
            convert({source.bytes.data(), source.format.size(), vertex_count_, source.format}, numbers,
                    width);
        });
    }

    SharedArray<std::uint32_t> indices() {
        SharedArray<std::uint32_t> indices;
        if (primitive_.draco) {
            indices = std::move(draco_.triangles);
        } else if (primitive_.indices) {
            indices = accessors_.get<std::uint32_t>(*primitive_.indices);
        }
        if (const std::uint32_t highest = detail::highest_of(indices.span());
            !indices.empty() && highest >= vertex_count_) {
            throw LoadError(
                fmt::format("its indices hold {}, but there are {} vertices", highest, vertex_count_));
        }
        return indices;
    }

    const Primitive& primitive_;
    Accessors& accessors_;
    std::size_t vertex_count_;
    DracoMesh draco_;
};

std::size_t uv_set_of(const MapSource& map) { return std::get<int>(map.stage.texcoord); }

/// The maps of a primitive's material come first, then those of its variants.
std::vector<MapSource> maps_of(const Primitive& primitive, const Document& document) {
    std::vector<MapSource> maps = document.materials[primitive.material].maps;
    for (const auto& [variant, material] : primitive.variant_materials) {
        std::ranges::copy(document.materials[material].maps, std::back_inserter(maps));
    }
    return maps;
}

} // namespace

std::shared_ptr<Mesh> decode_primitive(const Primitive& primitive, const Document& document,
                                       const Views& views, Accessors& accessors, Warnings& warnings) {
    try {
        MeshData data = PrimitiveReader(primitive, document, views, accessors).read();
        // Some exporters give every primitive a few indices into the vertices of the whole model.
        if (data.element_count() < data.positions.size() / 2) {
            data = data.without_unused_vertices();
        }

        std::optional<std::size_t> normal_map_uvs;
        std::optional<std::size_t> missing_uvs;
        for (const MapSource& map : maps_of(primitive, document)) {
            if (needs_tangents(map.stage.mode) && !normal_map_uvs) {
                normal_map_uvs = uv_set_of(map);
            }
            if (uv_set_of(map) >= data.uvs.size()) {
                missing_uvs = data.uvs.size();
            }
        }
        if (missing_uvs) {
            warnings.add(fmt::format("{} lacks TEXCOORD_{}, so a map is read at (0, 0)", primitive.path,
                                     *missing_uvs));
        }
        std::shared_ptr<Mesh> mesh = repair(std::move(data), normal_map_uvs, primitive.path, warnings);
        mesh->set_extras(primitive.extras);
        return mesh;
    } catch (const LoadError& error) {
        throw LoadError(fmt::format("{}: {}", primitive.path, error.what()));
    } catch (const std::invalid_argument& error) {
        throw LoadError(fmt::format("{}: {}", primitive.path, error.what()));
    }
}

} // namespace burnish::gltf
