#include "import/source_material.hpp"

#include <burnish/core/color.hpp>

#include <cstring>

namespace burnish::gltf {
namespace {

/// An `aiMaterial` is a list of properties, which assimp's AI_MATKEY macros name by key, texture type and
/// index.
const aiMaterialProperty* find_property(const aiMaterial& material, std::string_view key, unsigned type,
                                        unsigned index) {
    for (const aiMaterialProperty* property : std::span(material.mProperties, material.mNumProperties)) {
        if (text_of(property->mKey) == key && property->mSemantic == type && property->mIndex == index) {
            return property;
        }
    }
    return nullptr;
}

template <class T>
std::optional<T> value_of(const aiMaterial& material, std::string_view key, unsigned type, unsigned index) {
    const aiMaterialProperty* property = find_property(material, key, type, index);
    if (!property || property->mDataLength < sizeof(T)) {
        return std::nullopt;
    }
    std::array<char, sizeof(T)> bytes{};
    std::copy_n(property->mData, bytes.size(), bytes.begin());
    return std::bit_cast<T>(bytes);
}

/// A string is stored as its length in 32 bits, and then its letters.
std::string string_of(const aiMaterial& material, std::string_view key, unsigned type, unsigned index) {
    const aiMaterialProperty* property = find_property(material, key, type, index);
    return property && property->mType == aiPTI_String ? property->mData + sizeof(std::uint32_t) : "";
}

void add_map(const aiMaterial& material, aiTextureType type, MapSlot slot, SourceMaterial& source) {
    SourceMap map{.file = string_of(material, AI_MATKEY_TEXTURE(type, 0))};
    if (const auto transform = value_of<glm::vec4>(material, AI_MATKEY_UVTRANSFORM(type, 0))) {
        map.offset = {transform->x, transform->y};
        map.scale = {transform->z, transform->w};
    }
    map.clamps = value_of<int>(material, AI_MATKEY_MAPPINGMODE_U(type, 0)) == aiTextureMapMode_Clamp;
    map.uv_set = std::clamp(value_of<int>(material, AI_MATKEY_UVWSRC(type, 0)).value_or(0), 0, 3);
    if (!map.file.empty()) {
        source.maps.try_emplace(slot, std::move(map));
    }
}

void read_factors(const aiMaterial& material, ImportFormat format, SourceMaterial& source) {
    const auto base_color = value_of<glm::vec3>(material, AI_MATKEY_BASE_COLOR);
    source.color = base_color ? base_color : value_of<glm::vec3>(material, AI_MATKEY_COLOR_DIFFUSE);
    source.opacity = value_of<float>(material, AI_MATKEY_OPACITY).value_or(1);
    source.emission = value_of<glm::vec3>(material, AI_MATKEY_COLOR_EMISSIVE).value_or(glm::vec3(0));
    source.roughness = value_of<float>(material, AI_MATKEY_ROUGHNESS_FACTOR);
    source.metallic = value_of<float>(material, AI_MATKEY_METALLIC_FACTOR);
    const bool is_matte = value_of<glm::vec3>(material, AI_MATKEY_COLOR_SPECULAR) == glm::vec3(0) ||
                          value_of<int>(material, AI_MATKEY_SHADING_MODEL) == aiShadingMode_Gouraud;
    source.shininess = is_matte ? 0 : value_of<float>(material, AI_MATKEY_SHININESS);
    if (const auto srgb = value_of<glm::vec4>(material, AI_MATKEY_COLOR_DIFFUSE);
        srgb && format == ImportFormat::THREE_MF) {
        source.color = {srgb_to_linear(srgb->r), srgb_to_linear(srgb->g), srgb_to_linear(srgb->b)};
        source.opacity = srgb->a > 0 ? srgb->a : 1; // assimp gives 0 for a colour without alpha.
    }
    // In these formats a map takes the place of its colour.
    if (source.maps.contains(MapSlot::COLOR)) {
        source.color.reset();
    }
    if (source.maps.contains(MapSlot::OPACITY)) {
        source.opacity = 1;
    }
}

} // namespace

SourceMaterial read_material(const aiMaterial& material, ImportFormat format) {
    using enum MapSlot;
    constexpr std::array<std::pair<aiTextureType, MapSlot>, 10> slots{
        {{aiTextureType_BASE_COLOR, COLOR},
         {aiTextureType_DIFFUSE, COLOR},
         {aiTextureType_OPACITY, OPACITY},
         {aiTextureType_NORMAL_CAMERA, NORMAL},
         {aiTextureType_NORMALS, BUMP},
         {aiTextureType_HEIGHT, BUMP},
         {aiTextureType_EMISSION_COLOR, EMISSION},
         {aiTextureType_EMISSIVE, EMISSION},
         {aiTextureType_DIFFUSE_ROUGHNESS, ROUGHNESS},
         {aiTextureType_METALNESS, METALLIC}}};
    SourceMaterial source{.name = string_of(material, AI_MATKEY_NAME)};
    for (const auto& [type, slot] : slots) {
        add_map(material, type, slot, source);
    }
    // For the other formats, and for a mesh without a material, assimp makes the factors up.
    const bool has_materials =
        format == ImportFormat::THREE_MF || format == ImportFormat::COLLADA || format == ImportFormat::FBX;
    if (has_materials && source.name != AI_DEFAULT_MATERIAL_NAME) {
        read_factors(material, format, source);
    }
    // Only COLLADA has a flag for it. SketchUp relies on that, and writes each back as a face of its own.
    source.double_sided =
        format != ImportFormat::COLLADA || value_of<char>(material, AI_MATKEY_TWOSIDED).value_or(0) != 0;
    return source;
}

} // namespace burnish::gltf
