#include "effects/glsl_text.hpp"

#include <burnish/core/detail/require.hpp>
#include <burnish/shading/detail/effect_code.hpp>

#include <fmt/format.h>
#define XXH_INLINE_ALL // Compiles xxHash in privately, so that there is no library to link.
#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <climits>

namespace burnish::detail {
namespace {

void note_needs(const glsl::Tokens& tokens, EffectNeeds& needs) {
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const std::string_view token = tokens[i];
        needs.scene_color |= token == "scene_color";
        needs.scene_position |= token == "scene_position" || token == "scene_distance";
        needs.derivatives |= token.starts_with("dFd") || token.starts_with("fwidth") ||
                             token == "mapped_normal" || token == "texture_untiled";
        needs.discards |= token == "discard";
        if (i == 0 || tokens[i - 1] != ".") {
            continue;
        }
        needs.local_position |= token == "local_position" || token == "local_normal";
        needs.time |= token == "time";
        needs.view |= token == "eye" || token == "to_eye" || token == "exposure";
        needs.emission |= token == "emission";
        needs.visibility |= token == "visibility";
        if (token == "uv" || (token.size() == 3 && token >= "uv1" && token <= "uv7")) {
            needs.uv_sets |= 1U << (token == "uv" ? 0 : token[2] - '0');
        }
    }
}

std::shared_ptr<const EffectCode> with_digest(EffectCode code) {
    std::string all;
    for (const std::string& text : code.texts) {
        all += fmt::format("{} {}", text.size(), text);
    }
    for (const auto& [name, type, holds_color] : code.params) {
        all += fmt::format("{} {} {};", to_string(type), name, holds_color);
    }
    code.digest = digest_of(all);
    return std::make_shared<const EffectCode>(std::move(code));
}

template <class T> T from_floats(std::span<const float> floats) {
    T value{};
    std::ranges::copy(floats, reinterpret_cast<float*>(&value));
    return value;
}

} // namespace

ParamValue make_param_value(ParamType type, std::span<const double> numbers) {
    if (const std::size_t count = number_count(type); numbers.size() != count) {
        throw std::invalid_argument(
            fmt::format("a {} takes {} numbers, not {}", to_string(type), count, numbers.size()));
    }
    const std::vector<float> floats(numbers.begin(), numbers.end());
    switch (type) {
    case ParamType::FLOAT: return floats[0];
    case ParamType::INT:
        require(numbers[0] == std::floor(numbers[0]) && numbers[0] >= INT_MIN && numbers[0] <= INT_MAX,
                "an int must be a whole number of 32 bits");
        return static_cast<int>(numbers[0]);
    case ParamType::BOOL: return numbers[0] != 0;
    case ParamType::VEC2: return from_floats<glm::vec2>(floats);
    case ParamType::VEC3: return from_floats<glm::vec3>(floats);
    case ParamType::VEC4: return from_floats<glm::vec4>(floats);
    case ParamType::MAT4: return from_floats<glm::mat4>(floats);
    default: {
        Image texel(1, 4, PixelType::FLOAT32);
        std::ranges::copy(floats, texel.values<float>().begin());
        return Texture::create(std::move(texel));
    }
    }
}

std::vector<double> numbers_of(const ParamValue& value) {
    return std::visit(
        []<class T>(const T& held) -> std::vector<double> {
            if constexpr (std::is_arithmetic_v<T>) {
                return {static_cast<double>(held)};
            } else if constexpr (std::is_same_v<T, std::shared_ptr<Texture>>) {
                return {};
            } else {
                return {floats_of(held).begin(), floats_of(held).end()};
            }
        },
        value);
}

Digest digest_of(std::string_view text) {
    XXH128_canonical_t bytes;
    XXH128_canonicalFromHash(&bytes, XXH3_128bits(text.data(), text.size()));
    return std::bit_cast<Digest>(bytes);
}

Digest digest_of(const EffectStack& effects) {
    std::string all;
    for (const auto& effect : effects) {
        all.append(effect->digest.begin(), effect->digest.end());
    }
    return effects.empty() ? Digest() : digest_of(all);
}

std::shared_ptr<const EffectCode> EffectCode::of(std::string name, const EffectSource& source) {
    EffectCode code{
        .name = std::move(name), .texts = {}, .params = {}, .lobes = source.lobes, .needs = {}, .digest = {}};
    for (std::size_t hook = 0; hook < hook_texts.size(); ++hook) {
        const std::string& text = source.*hook_texts.at(hook);
        require(text.find('\0') == std::string::npos, "GLSL cannot hold a null character");
        if (const glsl::Tokens tokens = glsl::tokenize(text); !tokens.empty()) {
            code.texts.at(hook) = text;
            note_needs(tokens, code.needs);
        }
    }
    for (const Param& param : source.params) {
        code.params.push_back({param.name, type_of(param.value), param.holds_color});
    }
    return with_digest(std::move(code));
}

std::shared_ptr<const EffectCode> EffectCode::without_hooks() const {
    EffectCode plain = *this;
    plain.texts = {};
    return with_digest(std::move(plain));
}

} // namespace burnish::detail
