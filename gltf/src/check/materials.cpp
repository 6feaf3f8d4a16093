// Images, samplers, textures and materials.
#include "check/check.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace burnish::gltf {
namespace {

ImageSource check_image(const Element& element, const Document& document) {
    if (element["bufferView"]) {
        return {std::nullopt, element["bufferView"].index(document.views.size(), "bufferViews")};
    }
    return {element["uri"] ? std::optional(element["uri"].text()) : std::nullopt, std::nullopt};
}

// glTF stores wrap modes and filters as OpenGL's enum values.
Wrap check_wrap(const Element& element) {
    switch (element.integer_or(10497)) {
    case 33071: return Wrap::CLAMP;
    case 33648: return Wrap::MIRROR;
    case 10497: return Wrap::REPEAT;
    default:
        element.warn("is {}, which is no wrap mode: the texture repeats", element.integer());
        return Wrap::REPEAT;
    }
}

TextureOptions check_sampler(const Element& element) {
    const auto filter = [](bool nearest) { return nearest ? Filter::NEAREST : Filter::LINEAR; };
    const std::uint64_t minify = element["minFilter"].integer_or(9987);
    return {.filter = filter(element["magFilter"].integer_or(9729) == 9728),
            .minify_filter = filter(minify == 9728 || minify == 9984 || minify == 9986),
            .mipmap_filter = filter(minify == 9984 || minify == 9985),
            .wrap = check_wrap(element["wrapS"]),
            .wrap_v = check_wrap(element["wrapT"]),
            .mipmaps = minify != 9728 && minify != 9729};
}

TextureSource check_texture(const Element& element, std::span<const TextureOptions> samplers,
                            const Document& document) {
    TextureSource texture;
    // Every image is decoded to pixels, so a fallback is better than KTX2, which was made from it with loss.
    for (const Element& source : {element.extension("EXT_texture_webp")["source"], element["source"],
                                  element.extension("KHR_texture_basisu")["source"]}) {
        if (source) {
            texture.images.push_back(source.index(document.images.size(), "images"));
        }
    }
    if (texture.images.empty()) {
        element.warn("has no image that can be read: materials draw without it");
    }
    if (const auto sampler = element["sampler"].optional_index(samplers.size(), "samplers")) {
        texture.options = samplers[*sampler];
    }
    return texture;
}

void check_factor(const Element& element, const FactorField& field, PbrMaterial& material) {
    const Numbers fallback = field.default_in(material);
    if (const Numbers numbers = element ? element.numbers(fallback.size()) : fallback;
        !field.set(material, numbers)) {
        element.warn("is {}, which is out of range and is clamped", fmt::join(numbers, ", "));
    }
}

MapSource check_map(const Element& element, StageMode mode, const Document& document) {
    const Element transform = element.at(uv_transform_pointer);
    const Element texcoord = transform["texCoord"] ? transform["texCoord"] : element["texCoord"];
    MapSource map{.texture = element["index"].index(document.textures.size(), "textures"),
                  .stage = {mode, texcoord ? static_cast<int>(texcoord.integer(0, 254)) : 0}};
    if (transform) {
        UvTransform& values = map.transform.emplace();
        for (const UvField& field : uv_fields()) {
            if (const Element value = transform.at(field.pointer)) {
                field.set(values, value.numbers(field.get(values).size()));
            }
        }
    }
    return map;
}

MaterialSource check_material(const Element& element, const Document& document) {
    MaterialSource source{PbrMaterial::create(element["name"].text_or_empty()), {}};
    PbrMaterial& material = *source.material;
    material.set_extras(element.extras());
    if (const Element mode = element["alphaMode"]) {
        material.set_alpha_mode(
            static_cast<AlphaMode>(mode.choice(detail::names("OPAQUE", "MASK", "BLEND"))));
    }
    material.set_double_sided(element["doubleSided"].boolean_or(false));
    if (element.extension("KHR_materials_unlit")) {
        material.set_shading_model(ShadingModel::UNLIT);
    }
    for (const LobeKind lobe : enumerators<LobeKind>()) {
        if (element.extension(extension_of(lobe))) {
            material.set_lobe(lobe, Lobe::create(lobe));
        }
    }
    for (const FactorField& field : factor_fields()) {
        if (field.applies_to(material)) {
            check_factor(element.at(field.pointer), field, material);
        }
    }
    for (const MapField& field : map_fields()) {
        if (!field.applies_to(material)) {
            continue;
        }
        std::erase_if(source.maps, [&](const MapSource& map) { return map.stage.mode == field.mode; });
        if (const Element map = element.at(field.pointer)) {
            source.maps.push_back(check_map(map, field.mode, document));
        }
    }
    return source;
}

} // namespace

void check_materials(const Element& root, Document& document) {
    for (const Element& image : root["images"].items()) {
        document.images.push_back(check_image(image, document));
    }
    std::vector<TextureOptions> samplers;
    for (const Element& sampler : root["samplers"].items()) {
        samplers.push_back(check_sampler(sampler));
    }
    for (const Element& texture : root["textures"].items()) {
        document.textures.push_back(check_texture(texture, samplers, document));
    }
    for (const Element& material : root["materials"].items()) {
        document.materials.push_back(check_material(material, document));
    }
    document.materials.push_back(check_material(root["an absent material"], document));
    document.variants = check_variants(root);
}

std::vector<std::string> check_variants(const Element& root) {
    std::vector<std::string> names;
    for (const Element& variant : root.extension("KHR_materials_variants")["variants"].items()) {
        names.push_back(variant["name"].text_or_empty());
    }
    return names;
}

} // namespace burnish::gltf
