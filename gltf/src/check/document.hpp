#pragma once
/// A glTF file as plain data, once it has been checked: every index is in range, every accessor lies inside
/// its buffer and has the type that its user needs, and the nodes form trees. Later steps trust it.

#include "fields.hpp"

#include <burnish/core/light.hpp>
#include <burnish/core/track.hpp>
#include <burnish/gltf/model.hpp>

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace burnish::gltf {

using Index = std::size_t;

/// URIs point into the parsed JSON, since a data URI may be most of the file.
struct Buffer {
    std::optional<std::string_view> uri;
    std::uint64_t length = 0;
};

struct ByteRange {
    Index buffer = 0;
    std::uint64_t offset = 0;
    std::uint64_t length = 0;
};

/// EXT_meshopt_compression or KHR_meshopt_compression.
struct Meshopt {
    enum class Mode : std::uint8_t { ATTRIBUTES, TRIANGLES, INDICES };
    enum class Filter : std::uint8_t { NONE, OCTAHEDRAL, QUATERNION, EXPONENTIAL, COLOR };

    ByteRange source;
    std::uint64_t count = 0;
    std::uint64_t stride = 0;
    Mode mode = Mode::ATTRIBUTES;
    Filter filter = Filter::NONE;
};

struct BufferView {
    ByteRange range;
    std::uint64_t stride = 0; ///< 0 if the elements are packed.
    std::optional<Meshopt> meshopt{};
};

enum class ComponentType : std::uint16_t { INT8 = 5120, UINT8, INT16, UINT16, INT32, UINT32, FLOAT };

constexpr std::size_t size_of(ComponentType type) {
    if (type <= ComponentType::UINT8) {
        return 1;
    }
    return type <= ComponentType::UINT16 ? 2 : 4;
}

/// How one element of an array is stored.
struct Format {
    ComponentType type = ComponentType::FLOAT;
    std::size_t width = 1;
    bool normalized = false;

    std::size_t size() const { return width * size_of(type); }
};

struct ViewOffset {
    Index view = 0;
    std::uint64_t offset = 0;
};

struct Sparse {
    std::uint64_t count = 0;
    ComponentType index_type = ComponentType::UINT32;
    ViewOffset indices;
    ViewOffset values;
};

struct Accessor {
    Format format;
    std::uint64_t count = 0;
    std::optional<ViewOffset> data{}; ///< If absent, the accessor holds zeros.
    std::optional<Sparse> sparse{};
};

struct ImageSource {
    std::optional<std::string_view> uri;
    std::optional<Index> view;
};

struct TextureSource {
    std::vector<Index> images; ///< The preferred one first.
    TextureOptions options;
};

struct MapSource {
    Index texture = 0;
    TextureStage stage;
    std::optional<UvTransform> transform{};
};

struct MaterialSource {
    std::shared_ptr<PbrMaterial> material;
    std::vector<MapSource> maps;
};

/// From the names of the attributes that Burnish reads to their accessors, or to their ids in Draco.
using Attributes = std::map<std::string, Index, std::less<>>;

struct Draco {
    Index view = 0;
    Attributes ids;
};

struct Primitive {
    std::string path; ///< Such as "meshes[2].primitives[0]", for messages.
    Attributes attributes{};
    std::optional<Index> indices{};
    std::vector<Attributes> targets{};
    std::optional<Draco> draco{};
    PrimitiveMode mode = PrimitiveMode::TRIANGLES;
    Index material = 0;
    std::map<Index, Index> variant_materials{};
    std::string extras{}; ///< JSON text: its own members, over those of its mesh.
};

struct MeshSource {
    std::string name;
    std::vector<Primitive> primitives{};
    Numbers weights{}; ///< One for each morph target.
};

struct SkinSource {
    std::vector<Index> joints;
    std::optional<Index> inverse_bind_matrices;
};

struct NodeSource {
    std::string name;
    std::variant<Transform, glm::mat4> placement{};
    glm::dvec3 position{0}; ///< That of the placement, unrounded.
    std::optional<Index> parent{};
    std::vector<Index> children{};
    std::optional<Index> mesh{};
    std::optional<Index> skin{};
    std::optional<Index> camera{};
    std::optional<Index> light{};
    std::optional<Numbers> weights{};
    Attributes instances{}; ///< EXT_mesh_gpu_instancing.
    bool visible = true;
    std::string extras{};
};

struct SceneSource {
    std::vector<Index> roots;
    std::string extras;
};

struct UvProperty {
    const MapField* map;
    const UvField* field;
};

/// What an animation's channel drives.
struct Target {
    Collection collection = Collection::NODES;
    Index index = 0;
    std::variant<const NodeField*, const FactorField*, UvProperty> property{};
    std::optional<Index> morph_target{}; ///< If it drives just one of the weights.

    /// Null for a value of a material.
    const NodeField* node_field() const { return property.index() == 0 ? std::get<0>(property) : nullptr; }
};

struct ChannelSource {
    Target target;
    Index input = 0;
    Index output = 0;
    Interpolation interpolation = Interpolation::LINEAR;
};

struct AnimationSource {
    std::string name;
    std::string path; ///< Such as "animations[2]", for messages.
    std::vector<ChannelSource> channels{};
};

struct Document {
    AssetInfo asset;
    std::vector<Buffer> buffers;
    std::vector<BufferView> views;
    std::vector<Accessor> accessors;
    std::vector<ImageSource> images;
    std::vector<TextureSource> textures;
    std::vector<MaterialSource> materials; ///< The last is glTF's default, for primitives that name none.
    std::vector<std::string> variants;
    std::vector<MeshSource> meshes;
    /// Each node that names one of these gets a copy.
    std::vector<std::shared_ptr<const Camera>> cameras;
    std::vector<std::shared_ptr<const Light>> lights;
    std::vector<SkinSource> skins;
    std::vector<NodeSource> nodes;
    std::vector<SceneSource> scenes;
    std::optional<Index> default_scene;
    glm::dvec3 origin{0}; ///< Where the origin of every scene lies in the world.
    std::vector<AnimationSource> animations;
};

} // namespace burnish::gltf
