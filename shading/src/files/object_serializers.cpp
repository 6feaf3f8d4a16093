// Textures, materials and effects.
#include "files/serializers.hpp"

#include <burnish/core/detail/base64.hpp>
#include <burnish/core/detail/require.hpp>
#include <burnish/core/image_io.hpp>
#include <burnish/shading/detail/effect_code.hpp>

#include <fmt/format.h>

namespace burnish::serializers {
namespace {

using detail::ParamType;

Json write_factors(const FactorSet& set) {
    Json json;
    for (const Factor& factor : set.get_factors()) {
        json[std::string(factor.name)] =
            write_floats(detail::floats_of(set.get_factor(factor.name)).first(factor.width));
    }
    return json;
}

void read_factors(const JsonValue& json, FactorSet& set) {
    for (const JsonValue& factor : json.members()) {
        factor.blame([&] {
            glm::vec4 numbers(0);
            factor.read_floats(
                {&numbers.x, static_cast<std::size_t>(set.describe_factor(factor.key()).width)});
            set.set_factor(factor.key(), numbers);
        });
    }
}

Json write_value(const ParamValue& value, ObjectTable& objects) {
    switch (detail::type_of(value)) {
    case ParamType::TEXTURE: return intern(objects.textures, std::get<std::shared_ptr<Texture>>(value));
    case ParamType::BOOL: return std::get<bool>(value);
    case ParamType::INT: return std::get<int>(value);
    default: {
        const std::vector<double> numbers = detail::numbers_of(value);
        return write_floats(std::vector<float>(numbers.begin(), numbers.end()));
    }
    }
}

ParamValue read_value(const JsonValue& json, ParamType type, const ObjectTable& objects) {
    switch (type) {
    case ParamType::TEXTURE: return object_at(objects.textures, json);
    case ParamType::BOOL: return json.boolean();
    case ParamType::INT: return json.whole();
    default: {
        std::vector<float> floats(detail::number_count(type));
        json.read_floats(floats);
        return detail::make_param_value(type, std::vector<double>(floats.begin(), floats.end()));
    }
    }
}

Param read_param(const JsonValue& json, const ObjectTable& objects) {
    const bool holds_color = json["type"].text() == "color_texture";
    const ParamType type = holds_color ? ParamType::TEXTURE : json["type"].choice<ParamType>();
    return {json["name"].text(), read_value(json["value"], type, objects), holds_color};
}

} // namespace

Json write_floats(std::span<const float> values) {
    Json json = Json::array();
    for (const float value : values) {
        const Json shortest = Json::parse(fmt::format("{}", value));
        json.push_back(shortest.get<float>() == value ? shortest : Json(value));
    }
    return values.size() == 1 ? json[0] : json;
}

Json write_texture(const Texture& texture) {
    const Image pixels = texture.get_image()->get_pixels();
    const SharedArray<std::byte>& file = texture.get_image()->get_file();
    const TextureOptions& options = texture.get_options();
    const ImageFormat lossless =
        pixels.get_type() == PixelType::FLOAT32 ? ImageFormat::EXR : ImageFormat::PNG;
    Json json{{"image", file ? detail::encode_base64(file.span())
                             : detail::encode_base64(encode_image(pixels, lossless))},
              {"filter", to_string(options.filter)},
              {"minify_filter", to_string(options.minify_filter.value_or(options.filter))},
              {"mipmap_filter", to_string(options.mipmap_filter)},
              {"wrap", to_string(options.wrap)},
              {"wrap_v", to_string(options.wrap_v.value_or(options.wrap))},
              {"color_space", to_string(options.color_space)},
              {"mipmaps", options.mipmaps}};
    if (file && read_image_header(file.span()).format == ImageFormat::EXR) {
        json["premultiplied"] = true;
    }
    return json;
}

std::shared_ptr<Texture> read_texture(const JsonValue& json, std::uint64_t& budget) {
    const JsonValue image = json["image"];
    const std::vector<std::byte> file = image.blame([&] { return detail::decode_base64(image.text()); });
    const ImageHeader header = image.blame([&] { return read_image_header(file); });
    detail::require(header.size.area() <= budget && header.decoded_bytes() <= budget,
                    "its textures are past the limit of 4 GiB");
    budget -= header.decoded_bytes();
    const Filter filter = json["filter"].choice_or(Filter::LINEAR);
    const Wrap wrap = json["wrap"].choice_or(Wrap::REPEAT);
    const TextureOptions options{filter,
                                 json["minify_filter"].choice_or(filter),
                                 json["mipmap_filter"].choice_or(filter),
                                 wrap,
                                 json["wrap_v"].choice_or(wrap),
                                 json["color_space"].choice_or(ColorSpace::AUTO),
                                 json["mipmaps"].boolean_or(true)};
    // Float pixels that came from no file are stored as an EXR with straight alpha, which loses nothing.
    const bool is_straight = header.format == ImageFormat::EXR && !json["premultiplied"].boolean_or(false);
    return is_straight ? Texture::create(decode_image(file), options) : Texture::load(file, options);
}

Json write_material(const PbrMaterial& material) {
    Json json{{"name", material.get_name()},
              {"alpha_mode", to_string(material.get_alpha_mode())},
              {"double_sided", material.get_double_sided()},
              {"shading_model", to_string(material.get_shading_model())},
              {"factors", write_factors(material)}};
    if (!material.get_extras().empty()) {
        json["extras"] = material.get_extras();
    }
    for (const LobeKind kind : enumerators<LobeKind>()) {
        if (const std::shared_ptr<Lobe>& lobe = material.get_lobe(kind)) {
            json["lobes"][std::string(to_string(kind))] = write_factors(*lobe);
        }
    }
    return json;
}

std::shared_ptr<PbrMaterial> read_material(const JsonValue& json) {
    std::shared_ptr<PbrMaterial> material = PbrMaterial::create(json["name"].text_or_empty());
    material->set_alpha_mode(json["alpha_mode"].choice_or(AlphaMode::OPAQUE))
        .set_double_sided(json["double_sided"].boolean_or(false))
        .set_shading_model(json["shading_model"].choice_or(ShadingModel::STANDARD));
    json["extras"].blame([&] { material->set_extras(json["extras"].text_or_empty()); });
    read_factors(json["factors"], *material);
    for (const JsonValue& factors : json["lobes"].members()) {
        const std::shared_ptr<Lobe> lobe = Lobe::create(factors.key_as<LobeKind>());
        read_factors(factors, *lobe);
        material->set_lobe(lobe->get_kind(), lobe);
    }
    return material;
}

Json write_effect(const Effect& effect, ObjectTable& objects) {
    const EffectSource source = effect.get_source();
    const auto* metres = std::get_if<float>(&source.margin);
    Json json{{"name", effect.get_name()},
              {"margin", metres ? write_floats({metres, 1}) : Json(std::get<std::string>(source.margin))}};
    for (const Param& param : source.params) {
        json["params"].push_back(
            {{"name", param.name},
             {"type", param.holds_color ? "color_texture" : to_string(detail::type_of(param.value))},
             {"value", write_value(param.value, objects)}});
    }
    for (const detail::Hook hook : enumerators<detail::Hook>()) {
        if (const std::string& text = source.*detail::hook_texts.at(index_of(hook)); !text.empty()) {
            json["hooks"][std::string(to_string(hook))] = text;
        }
    }
    for (const LobeKind lobe : source.lobes) {
        json["lobes"].push_back(to_string(lobe));
    }
    return json;
}

std::shared_ptr<Effect> read_effect(const JsonValue& json, const ObjectTable& objects) {
    EffectSource source;
    for (const JsonValue& param : json["params"].items()) {
        source.params.push_back(param.read_object(read_param, objects));
    }
    for (const JsonValue& hook : json["hooks"].members()) {
        source.*detail::hook_texts.at(index_of(hook.key_as<detail::Hook>())) = hook.text();
    }
    for (const JsonValue& lobe : json["lobes"].items()) {
        source.lobes.push_back(lobe.choice<LobeKind>());
    }
    if (const JsonValue margin = json["margin"]; margin.is_text()) {
        source.margin = margin.text();
    } else if (margin) {
        margin.read_floats({&std::get<float>(source.margin), 1});
    }
    std::string name = json["name"].text_or_empty();
    json.refuse_misspelt_members(); // Misspelt parameters would otherwise show as a fault of the margin.
    return Effect::create(std::move(name), std::move(source));
}

Json write_values(const ParamValues& values, ObjectTable& objects) {
    Json json = no_members;
    for (const auto& [name, value] : values) {
        json[name] = write_value(value, objects);
    }
    return json;
}

ParamValues read_values(const JsonValue& json, const Effect& effect, const ObjectTable& objects) {
    ParamValues values;
    for (const JsonValue& value : json.members()) {
        const ParamValue usual = value.blame([&] { return effect.get_param(value.key()); });
        values[value.key()] = read_value(value, detail::type_of(usual), objects);
    }
    return values;
}

} // namespace burnish::serializers
