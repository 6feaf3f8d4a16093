#include "files/serializers.hpp"

#include <burnish/core/detail/files.hpp>
#include <burnish/core/detail/require.hpp>
#include <burnish/shading/material_file.hpp>

#include <fmt/format.h>

namespace burnish {
namespace {

using namespace serializers;

constexpr std::string_view format_name = "burnish-material";
constexpr int format_version = 1;

std::string to_text(const Json& json, int indent = -1) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

/// Parses the text, and passes it to `read`.
template <class Read> auto as_load_error(std::string_view text, Read read) {
    // A parsed value takes some 40 times the room of its text, unless it is an image's.
    constexpr int max_values = 1'000'000;
    int values = 0;
    const auto within_limits = [&](int depth, Json::parse_event_t, Json&) {
        detail::require(depth <= 32 && ++values <= max_values,
                        "it is past the limit of 32 levels or a million values");
        return true;
    };
    try {
        const Json json = Json::parse(text, within_limits, true, true);
        return read(JsonValue(json));
    } catch (const MemberError& error) {
        throw LoadError(fmt::format("not a valid material file: {}", error.what()));
    } catch (const Json::exception& error) {
        const std::string_view message = error.what();
        throw LoadError(
            fmt::format("not a valid material file: {:.300}", message.substr(message.find(' ') + 1)));
    } catch (const std::logic_error& error) {
        throw LoadError(fmt::format("not a valid material file: {}", error.what()));
    }
}

RenderState read_file(const JsonValue& json) {
    detail::require(json["format"].text_or_empty() == format_name,
                    fmt::format("its 'format' is not '{}'", format_name));
    if (const int version = json["version"].whole(); version != format_version) {
        throw LoadError(fmt::format("the material file has version {}, and this Burnish reads version {}",
                                    version, format_version));
    }
    // A misspelt list is found first, since it would otherwise show as a reference that leads nowhere.
    const auto [textures, materials, effects, state] =
        std::array{json["textures"], json["materials"], json["effects"], json["state"]};
    json.refuse_misspelt_members();
    state.expect(static_cast<bool>(state), "an object");

    ObjectTable objects;
    std::uint64_t budget = std::uint64_t{4} << 30U;
    for (const JsonValue& texture : textures.items()) {
        objects.textures.push_back(texture.read_object(read_texture, budget));
    }
    for (const JsonValue& material : materials.items()) {
        objects.materials.push_back(material.read_object(read_material));
    }
    for (const JsonValue& effect : effects.items()) {
        objects.effects.push_back(effect.read_object(read_effect, objects));
    }
    return read_state(state, objects);
}

} // namespace

void save_material(const std::filesystem::path& path, const RenderState& state) {
    ObjectTable objects;
    Json json{{"format", format_name}, {"version", format_version}, {"state", write_state(state, objects)}};
    for (const auto& effect : objects.effects) {
        json["effects"].push_back(write_effect(*effect, objects));
    }
    for (const auto& material : objects.materials) {
        json["materials"].push_back(write_material(*material));
    }
    for (const auto& texture : objects.textures) {
        json["textures"].push_back(write_texture(*texture));
    }
    const std::string text = to_text(json, 2) + '\n';
    detail::write_file(path, std::as_bytes(std::span(text)));
}

RenderState load_material(std::span<const std::byte> file) {
    return as_load_error(detail::as_text(file), read_file);
}

RenderState load_material(const std::filesystem::path& path) {
    const std::vector<std::byte> file = detail::read_file(path, std::uint64_t{2} << 30U);
    try {
        return load_material(file);
    } catch (const LoadError& error) {
        throw LoadError(fmt::format("{}: {}", path.string(), error.what()));
    }
}

std::string detail::state_to_text(const RenderState& state, ObjectTable& objects) {
    return to_text(write_state(state, objects));
}
std::string detail::effect_to_text(const Effect& effect, ObjectTable& objects) {
    return to_text(write_effect(effect, objects));
}

RenderState detail::state_from_text(std::string_view text, const ObjectTable& objects) {
    return as_load_error(text, [&](const JsonValue& json) { return read_state(json, objects); });
}

std::shared_ptr<Effect> detail::effect_from_text(std::string_view text, const ObjectTable& objects) {
    return as_load_error(text, [&](const JsonValue& json) { return json.read_object(read_effect, objects); });
}

} // namespace burnish
