#include "import/materials.hpp"

#include "read/text.hpp"

#include <burnish/core/detail/files.hpp>
#include <burnish/core/detail/require.hpp>

#include <glm/glm.hpp>

namespace burnish::gltf {
namespace {

using MaterialsByName = std::map<std::string, SourceMaterial>;

bool add_library(const std::string& name, Resources& resources, MaterialsByName& materials) {
    const std::optional<std::string> uri = find_named_file(name, "", resources);
    if (uri) {
        read_mtl(detail::as_text(without_byte_order_mark(resources.open(*uri).read()).span()),
                 uri->substr(0, uri->rfind('/') + 1), materials);
    }
    return uri.has_value();
}

/// A line may name one file with spaces in its name, or several. A renamed pair still shares its stem.
/// Nothing if no file is found.
std::optional<MaterialsByName> read_libraries(std::string_view obj, const std::string& stem,
                                              Resources& resources, Warnings& warnings) {
    MaterialsByName materials;
    std::set<std::string> lines;
    bool found_any = false;
    for (const std::string& line : material_libraries_of(obj)) {
        if (!lines.insert(line).second) {
            continue;
        }
        bool found = add_library(line, resources, materials);
        for (std::string_view words = found ? std::string_view() : line; !words.empty();) {
            found |= add_library(std::string(take_word(words)), resources, materials);
        }
        if (found || (!stem.empty() && add_library(stem + ".mtl", resources, materials))) {
            found_any = true;
        } else {
            warnings.add(fmt::format(
                "the materials of '{:.200}' are left out: it is not in the model's folder", line));
        }
    }
    return found_any ? std::optional(std::move(materials)) : std::nullopt;
}

/// Exporters disagree on whether COLLADA's and FBX's number is opacity or transparency.
void repair_opacity(const aiScene& scene, std::vector<SourceMaterial>& materials, Warnings& warnings) {
    const auto is_unseen = [&](const aiMesh* mesh) {
        return mesh->mMaterialIndex < materials.size() && materials[mesh->mMaterialIndex].opacity == 0;
    };
    if (scene.mNumMeshes > 0 && std::ranges::all_of(std::span(scene.mMeshes, scene.mNumMeshes), is_unseen)) {
        warnings.add("every material has an opacity of 0, which is read as opaque");
        for (SourceMaterial& material : materials) {
            material.opacity = 1;
        }
    }
}

float unit_interval(float value) { return value > 0 ? std::min(value, 1.0f) : 0; }

class MaterialImporter {
public:
    MaterialImporter(const SourceMaterial& source, MapImporter& maps, GltfWriter& writer)
        : source_(source), maps_(maps), writer_(writer),
          json_{{"name", valid_name(source.name)}, {"doubleSided", source.double_sided}} {}

    Index run(bool has_vertex_colors) && {
        add_color(has_vertex_colors);
        add_metallic_roughness();
        add_emission();
        const SourceMap* normal = map(MapSlot::NORMAL);
        const SourceMap* bump = normal ? normal : map(MapSlot::BUMP);
        if (add_texture("/normalTexture", normal ? maps_.as_it_is(normal) : maps_.normals_from_bump(bump),
                        bump)) {
            json_["normalTexture"]["scale"] = std::isfinite(bump->strength) ? bump->strength : 1;
        }
        return writer_.append("/materials", std::move(json_));
    }

private:
    /// Null if the material has none, or its file is missing.
    const SourceMap* map(MapSlot slot) {
        const auto found = source_.maps.find(slot);
        return found != source_.maps.end() && maps_.exists(&found->second) ? &found->second : nullptr;
    }

    bool add_texture(std::string_view pointer, std::optional<Index> image, const SourceMap* placed) {
        if (!image || !placed) {
            return false;
        }
        const int wrap = placed->clamps ? 33071 : 10497; // OpenGL's values.
        const Index sampler = writer_.intern("/samplers", {{"wrapS", wrap}, {"wrapT", wrap}});
        Json& texture = at_pointer(json_, pointer);
        texture = {{"index", writer_.intern("/textures", {{"source", *image}, {"sampler", sampler}})},
                   {"texCoord", placed->uv_set}};
        const glm::vec4 transform(placed->scale, placed->offset.x,
                                  1 - placed->scale.y - placed->offset.y); // V is flipped.
        if (transform != glm::vec4(1, 1, 0, 0) && std::isfinite(glm::length(transform))) {
            at_pointer(texture, uv_transform_pointer) = {{"scale", {transform.x, transform.y}},
                                                         {"offset", {transform.z, transform.w}}};
        }
        return true;
    }

    void add_color(bool has_vertex_colors) {
        const SourceMap* color = map(MapSlot::COLOR);
        const SourceMap* opacity = map(MapSlot::OPACITY);
        const MapImporter::ColorImage packed = maps_.color(color, opacity, source_.takes_alpha_of_color_map);
        add_texture("/pbrMetallicRoughness/baseColorTexture", packed.image, color ? color : opacity);
        const glm::vec3 rgb = source_.color.value_or(glm::vec3(color || has_vertex_colors ? 1 : 0.6f));
        json_["pbrMetallicRoughness"]["baseColorFactor"] = {
            unit_interval(rgb.r), unit_interval(rgb.g), unit_interval(rgb.b), unit_interval(source_.opacity)};
        if (source_.opacity < 1 || packed.alpha_mode != AlphaMode::OPAQUE) {
            json_["alphaMode"] =
                source_.opacity < 1 || packed.alpha_mode == AlphaMode::BLEND ? "BLEND" : "MASK";
        }
    }

    void add_metallic_roughness() {
        const SourceMap* metallic = map(MapSlot::METALLIC);
        const SourceMap* roughness = map(MapSlot::ROUGHNESS);
        add_texture("/pbrMetallicRoughness/metallicRoughnessTexture",
                    maps_.metallic_roughness(metallic, roughness), roughness ? roughness : metallic);
        const float shininess = source_.shininess > 0 ? std::min(source_.shininess.value_or(0), 1e6f) : 0;
        const float usual =
            source_.shininess ? PbrMaterial::from_material({.shininess = shininess})->get_roughness() : 0.5f;
        Json& pbr = json_["pbrMetallicRoughness"];
        pbr["roughnessFactor"] =
            maps_.exists(roughness) ? 1 : unit_interval(source_.roughness.value_or(usual));
        pbr["metallicFactor"] = maps_.exists(metallic) ? 1 : unit_interval(source_.metallic.value_or(0));
    }

    void add_emission() {
        const SourceMap* emission = map(MapSlot::EMISSION);
        const bool has_map = add_texture("/emissiveTexture", maps_.as_it_is(emission), emission);
        if (!has_map && source_.maps.contains(MapSlot::EMISSION)) {
            return; // Its factor alone would make the whole surface glow.
        }
        const glm::vec3 nits = has_map && source_.emission == glm::vec3(0) ? glm::vec3(1) : source_.emission;
        const float strength = std::min(std::max({1.0f, nits.r, nits.g, nits.b}), detail::unbounded);
        json_["emissiveFactor"] = {unit_interval(nits.r / strength), unit_interval(nits.g / strength),
                                   unit_interval(nits.b / strength)};
        json_["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"] = strength;
    }

    const SourceMaterial& source_;
    MapImporter& maps_;
    GltfWriter& writer_;
    Json json_;
};

} // namespace

std::vector<SourceMaterial> read_materials(const aiScene& scene, ImportFormat format, std::string_view obj,
                                           const std::string& stem, Resources& resources,
                                           Warnings& warnings) {
    const std::optional<MaterialsByName> named =
        format == ImportFormat::OBJ ? read_libraries(obj, stem, resources, warnings) : std::nullopt;
    std::vector<SourceMaterial> materials;
    for (const aiMaterial* material : std::span(scene.mMaterials, scene.mNumMaterials)) {
        SourceMaterial& source = materials.emplace_back(read_material(*material, format));
        if (named && named->contains(source.name)) {
            source = named->at(source.name);
        } else if (named && source.name != AI_DEFAULT_MATERIAL_NAME) {
            warnings.add(
                fmt::format("the material '{:.200}' is in no MTL file, and is drawn grey", source.name));
        }
    }
    repair_opacity(scene, materials, warnings);
    return materials;
}

Index import_material(const SourceMaterial& source, bool has_vertex_colors, MapImporter& maps,
                      GltfWriter& writer) {
    return MaterialImporter(source, maps, writer).run(has_vertex_colors);
}

std::string valid_name(std::string_view name) {
    return Json::parse(Json(name).dump(-1, ' ', false, Json::error_handler_t::replace));
}

} // namespace burnish::gltf
