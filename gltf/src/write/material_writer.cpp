#include "write/material_writer.hpp"

#include <burnish/core/detail/require.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace burnish::gltf {
namespace {

/// Decomposes a UV matrix for KHR_texture_transform. Any shear is dropped.
UvTransform decompose(const glm::mat3& matrix) {
    const glm::vec2 along_u = matrix[0];
    const glm::vec2 along_v = matrix[1];
    const float angle =
        along_u == glm::vec2(0) ? std::atan2(along_v.x, along_v.y) : std::atan2(-along_u.y, along_u.x);
    return {.scale = {glm::length(along_u), glm::dot(along_v, {std::sin(angle), std::cos(angle)})},
            .rotation = glm::degrees(angle),
            .offset = matrix[2]};
}

void write_factors(const PbrMaterial& material, Json& json) {
    for (const FactorField& field : factor_fields()) {
        if (!field.applies_to(material) || !has_place_for(json, field)) {
            continue;
        }
        if (const Numbers value = field.get(material); value != field.default_in(material)) {
            at_pointer(json, field.pointer) = to_json(value);
        }
    }
}

Json write_structure(const PbrMaterial& material) {
    Json json = Json::object();
    if (!material.get_name().empty()) {
        json["name"] = material.get_name();
    }
    write_extras(material, json);
    if (material.get_alpha_mode() != AlphaMode::OPAQUE) {
        json["alphaMode"] = material.get_alpha_mode() == AlphaMode::MASK ? "MASK" : "BLEND";
    }
    if (material.get_double_sided()) {
        json["doubleSided"] = true;
    }
    if (material.get_shading_model() == ShadingModel::UNLIT) {
        json["extensions"]["KHR_materials_unlit"] = Json::object();
    }
    for (const LobeKind lobe : enumerators<LobeKind>()) {
        if (material.get_lobe(lobe)) {
            json["extensions"][std::string(extension_of(lobe))] = Json::object();
        }
    }
    return json;
}

/// The "Exclusions" of the KHR_materials extensions. Burnish reads such a material back as it was.
void warn_of_exclusions(const Json& material, const Node& node, GltfWriter& writer) {
    constexpr std::string_view unlit = "KHR_materials_unlit";
    const Json extensions = material.value("extensions", Json::object());
    for (const std::string_view model : {unlit, extension_of(LobeKind::SPECULAR_GLOSSINESS)}) {
        if (!extensions.contains(model)) {
            continue;
        }
        for (const auto& other : extensions.items()) {
            const bool is_allowed = model != unlit && other.key() == "KHR_materials_emissive_strength";
            if (other.key() != model && other.key() != unlit && !is_allowed) {
                writer.warn_of_loss(node, fmt::format("{} together with {}, so other programs may ignore one",
                                                      model, other.key()));
            }
        }
    }
}

/// Anisotropy and a clearcoat's normal map need a tangent space, which other programs derive only from a
/// normal map of the base.
std::optional<std::size_t> required_tangent_uv_set(const Json& material) {
    const Json::json_pointer anisotropy("/extensions/KHR_materials_anisotropy");
    const Json::json_pointer coat("/extensions/KHR_materials_clearcoat/clearcoatNormalTexture");
    if (material.contains("normalTexture") || !(material.contains(anisotropy) || material.contains(coat))) {
        return std::nullopt;
    }
    return material.value((material.contains(coat) ? coat : anisotropy / "anisotropyTexture") / "texCoord",
                          std::size_t{0});
}

} // namespace

bool has_place_for(const Json& material, const FactorField& field) {
    const std::string_view parent = field.pointer.substr(0, field.pointer.rfind('/'));
    return !parent.ends_with("Texture") || material.contains(Json::json_pointer(std::string(parent)));
}

/// A copy of the material with as much of the render state baked into it as it can hold.
std::shared_ptr<PbrMaterial> MaterialWriter::fold_state(const Appearance& appearance, const Node& node) {
    std::shared_ptr<PbrMaterial> material = appearance.material->clone();
    const PbrMaterial& shape = appearance.shape();
    material->set_alpha_mode(shape.get_alpha_mode()).set_alpha_cutoff(shape.get_alpha_cutoff());
    material->set_base_color({glm::vec3(material->get_base_color()), shape.get_base_color().a});
    if (appearance.reads_only_map_alpha) {
        writer_.warn_of_loss(
            node, "a map of which keep_shape takes only the alpha; it is written with its colours");
    }
    const AlphaMode own_mode = material->get_alpha_mode();
    const bool blends = appearance.transparency != TransparencyMode::NONE;
    glm::vec4 color = material->get_base_color();
    if (blends && own_mode == AlphaMode::OPAQUE) {
        color.a = 1;
    }
    color *= appearance.color_scale;
    if (color != glm::clamp(color, 0.0f, 1.0f)) {
        writer_.warn_of_loss(node, "a colour scale that brightens past white");
    }
    material->set_base_color(glm::clamp(color, 0.0f, 1.0f));
    if (blends || own_mode == AlphaMode::BLEND) {
        material->set_alpha_mode(blends ? AlphaMode::BLEND : AlphaMode::OPAQUE);
    }
    if (blends && own_mode == AlphaMode::MASK) {
        writer_.warn_of_loss(node, "a surface that is both masked and blended");
    }
    if (blends && appearance.transparency != TransparencyMode::ALPHA) {
        writer_.warn_of_loss(node, fmt::format("{} transparency, which is written as blending",
                                               to_string(appearance.transparency)));
    }

    material->set_double_sided(appearance.cull != CullMode::BACK);
    if (appearance.cull == CullMode::FRONT) {
        writer_.warn_of_loss(node, "the culling of front faces, which are written as double-sided");
    }
    if (appearance.depth_test != DepthTest::LESS_EQUAL ||
        appearance.writes_depth == is_blended(appearance.transparency)) {
        writer_.warn_of_loss(node, "a depth test");
    }
    if (!appearance.effects.empty() || appearance.tessellation || appearance.shell) {
        writer_.warn_of_loss(node, "effects, shaders, tessellation or shells");
    }
    if (const RenderMode& mode = appearance.render_mode;
        mode.edges || mode.point_size != 1 || mode.line_width != 1) {
        writer_.warn_of_loss(node, "a size of points or lines, or edges");
    }
    if (appearance.tex_gen.mode != TexGenMode::OFF) {
        writer_.warn_of_loss(node, "generated texture coordinates");
    }

    const glm::vec3 emissive = material->get_emissive();
    if (const float peak = std::max({emissive.r, emissive.g, emissive.b}); peak > 1) {
        material->set_emissive(emissive / peak)
            .set_emissive_strength(std::min(material->get_emissive_strength() * peak, detail::unbounded));
    }
    return material;
}

Json MaterialWriter::write_map(const Map& map, std::size_t uv_set, const Node& node) {
    Json json{{"index", textures_.write(*map.texture, holds_color(map.stage.mode), node)}};
    if (uv_set > 0) {
        json["texCoord"] = uv_set;
    }
    if (map.uv_matrix) {
        const UvTransform transform = decompose(*map.uv_matrix);
        if (glm::distance(transform.matrix()[1], (*map.uv_matrix)[1]) >
            1e-4f * glm::length((*map.uv_matrix)[1])) {
            writer_.warn_of_loss(node, "the shear of a UV transform");
        }
        for (const UvField& field : uv_fields()) {
            at_pointer(at_pointer(json, uv_transform_pointer), field.pointer) = to_json(field.get(transform));
        }
    }
    return json;
}

MaterialWriter::Written MaterialWriter::write(const Appearance& appearance, const Node& node) {
    const MeshData& mesh = *node.get_mesh()->get_data();
    const std::shared_ptr<const PbrMaterial> material = fold_state(appearance, node);
    Written result;
    Json json = write_structure(*material);
    for (const MapField& field : map_fields()) {
        const auto map =
            std::ranges::find(appearance.maps, field.mode, [](const Map& each) { return each.stage.mode; });
        if (map == appearance.maps.end() || !field.applies_to(*material)) {
            continue;
        }
        const std::size_t uv_set = find_uv_set(mesh, map->stage).value_or(mesh.uvs.size());
        result.uv_sets = std::max(result.uv_sets, uv_set + 1);
        at_pointer(json, field.pointer) = write_map(*map, uv_set, node);
    }
    write_factors(*material, json);
    warn_of_exclusions(json, node, writer_);
    result.tangent_uv_set = required_tangent_uv_set(json);
    const auto [entry, is_new] = written_[appearance.material.get()].try_emplace(json);
    if (is_new) {
        entry->second = writer_.append("/materials", std::move(json));
    }
    result.index = entry->second;
    return result;
}

std::vector<Index> MaterialWriter::written_for(const PbrMaterial& material) const {
    std::vector<Index> indices;
    if (const auto found = written_.find(&material); found != written_.end()) {
        for (const auto& [json, index] : found->second) {
            indices.push_back(index);
        }
    }
    return indices;
}

} // namespace burnish::gltf
