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

void read_factors(const Json& json, FactorSet& set) {
    for (const auto& [name, value] : json.get_ref<const Json::object_t&>()) {
        glm::vec4 numbers(0);
        read_floats(value, {&numbers.x, static_cast<std::size_t>(set.describe_factor(name).width)});
        set.set_factor(name, numbers);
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

ParamValue read_value(const Json& json, ParamType type, const ObjectTable& objects) {
    switch (type) {
    case ParamType::TEXTURE: return object_at(objects.textures, json);
    case ParamType::BOOL: return json.get<bool>();
    case ParamType::INT: return whole(json);
    default: {
        std::vector<float> floats(detail::number_count(type));
        read_floats(json, floats);
        return detail::make_param_value(type, std::vector<double>(floats.begin(), floats.end()));
    }
    }
}

} // namespace

int whole(const Json& number) {
    return std::get<int>(detail::make_param_value(ParamType::INT, std::array{number.get<double>()}));
}

const Json& member(const Json& object, const char* key, const Json& empty) {
    const Json& found = object.contains(key) && !object[key].is_null() ? object[key] : empty;
    detail::require(found.type() == empty.type(), fmt::format("'{}' must be an {}", key, empty.type_name()));
    return found;
}

Json write_floats(std::span<const float> values) {
    Json json = Json::array();
    for (const float value : values) {
        const Json shortest = Json::parse(fmt::format("{}", value));
        json.push_back(shortest.get<float>() == value ? shortest : Json(value));
    }
    return values.size() == 1 ? json[0] : json;
}

void read_floats(const Json& json, std::span<float> values) {
    detail::require(!json.is_object() && json.size() == values.size(),
                    fmt::format("expected {} numbers, and found {}", values.size(), json.size()));
    std::ranges::transform(json, values.begin(), [](const Json& number) {
        detail::require(std::abs(number.get<double>()) < 3.4028235677e38, "a number is too large");
        return number.get<float>();
    });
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

std::shared_ptr<Texture> read_texture(const Json& json, std::uint64_t& budget) {
    const std::vector<std::byte> file = detail::decode_base64(json.at("image").get_ref<const std::string&>());
    const ImageHeader header = read_image_header(file);
    detail::require(header.size.area() <= budget && header.decoded_bytes() <= budget,
                    "its textures are past the limit of 4 GiB");
    budget -= header.decoded_bytes();
    const Filter filter = choice(json, "filter", Filter::LINEAR);
    const Wrap wrap = choice(json, "wrap", Wrap::REPEAT);
    const TextureOptions options{filter,
                                 choice(json, "minify_filter", filter),
                                 choice(json, "mipmap_filter", filter),
                                 wrap,
                                 choice(json, "wrap_v", wrap),
                                 choice(json, "color_space", ColorSpace::AUTO),
                                 json.value("mipmaps", true)};
    // Float pixels that came from no file are stored as an EXR with straight alpha, which loses nothing.
    const bool is_straight = header.format == ImageFormat::EXR && !json.value("premultiplied", false);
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

std::shared_ptr<PbrMaterial> read_material(const Json& json) {
    std::shared_ptr<PbrMaterial> material = PbrMaterial::create(json.value("name", ""));
    material->set_alpha_mode(choice(json, "alpha_mode", AlphaMode::OPAQUE))
        .set_double_sided(json.value("double_sided", false))
        .set_shading_model(choice(json, "shading_model", ShadingModel::STANDARD));
    material->set_extras(json.value("extras", ""));
    read_factors(member(json, "factors", no_members), *material);
    for (const auto& [name, factors] : member(json, "lobes", no_members).items()) {
        const std::shared_ptr<Lobe> lobe = Lobe::create(from_string<LobeKind>(name));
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

std::shared_ptr<Effect> read_effect(const Json& json, const ObjectTable& objects) {
    EffectSource source;
    for (const Json& param : member(json, "params", no_items)) {
        const bool holds_color = param.at("type") == "color_texture";
        const ParamType type = holds_color ? ParamType::TEXTURE : choice(param, "type", ParamType::FLOAT);
        source.params.push_back(
            {param.at("name").get<std::string>(), read_value(param.at("value"), type, objects), holds_color});
    }
    for (const auto& [hook, text] : member(json, "hooks", no_members).items()) {
        source.*detail::hook_texts.at(index_of(from_string<detail::Hook>(hook))) = text.get<std::string>();
    }
    for (const Json& lobe : member(json, "lobes", no_items)) {
        source.lobes.push_back(from_string<LobeKind>(lobe.get<std::string>()));
    }
    if (json.contains("margin") && json["margin"].is_string()) {
        source.margin = json["margin"].get<std::string>();
    } else if (json.contains("margin")) {
        read_floats(json["margin"], {&std::get<float>(source.margin), 1});
    }
    return Effect::create(json.value("name", ""), std::move(source));
}

Json write_values(const ParamValues& values, ObjectTable& objects) {
    Json json = no_members;
    for (const auto& [name, value] : values) {
        json[name] = write_value(value, objects);
    }
    return json;
}

ParamValues read_values(const Json& json, const Effect& effect, const ObjectTable& objects) {
    ParamValues values;
    for (const auto& [name, value] : json.items()) {
        values[name] = read_value(value, detail::type_of(effect.get_param(name)), objects);
    }
    return values;
}

} // namespace burnish::serializers
