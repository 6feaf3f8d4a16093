/// The part of an effect that shaders depend on. It is immutable, so a renderer may keep it.
#pragma once

#include <burnish/core/enum_names.hpp>
#include <burnish/shading/effect.hpp>

#include <array>

namespace burnish::detail {

enum class Hook : std::uint8_t {
    VERTEX,
    CLIP,
    SURFACE,
    LIGHT,
    FINISH,
    FUNCTIONS,
    VERTEX_SHADER,
    FRAGMENT_SHADER
};
constexpr auto enum_names(Hook) {
    return names("vertex", "clip", "surface", "light", "finish", "functions", "vertex_shader",
                 "fragment_shader");
}
inline constexpr std::array hook_texts{&EffectSource::vertex,        &EffectSource::clip,
                                       &EffectSource::surface,       &EffectSource::light,
                                       &EffectSource::finish,        &EffectSource::functions,
                                       &EffectSource::vertex_shader, &EffectSource::fragment_shader};

/// In the order of `ParamValue`.
enum class ParamType : std::uint8_t { FLOAT, INT, BOOL, VEC2, VEC3, VEC4, MAT4, TEXTURE };
constexpr auto enum_names(ParamType) {
    return names("float", "int", "bool", "vec2", "vec3", "vec4", "mat4", "texture");
}
inline ParamType type_of(const ParamValue& value) { return static_cast<ParamType>(value.index()); }

constexpr std::size_t number_count(ParamType type) {
    return std::array<std::size_t, enum_count<ParamType>>{1, 1, 1, 2, 3, 4, 16, 4}.at(index_of(type));
}
/// From one number for each component, a matrix's column by column. A texture is one texel of four.
ParamValue make_param_value(ParamType type, std::span<const double> numbers);
/// The reverse. A texture has none.
std::vector<double> numbers_of(const ParamValue& value);

/// Stands for a text of any length in a key.
using Digest = std::array<std::uint8_t, 16>;
/// The 128-bit XXH3 hash, in big-endian order.
Digest digest_of(std::string_view text);

/// What hooks name, of the things that are produced only on demand.
struct EffectNeeds {
    std::uint8_t uv_sets = 0; ///< A bit for each.
    bool local_position = false;
    bool scene_color = false;
    bool scene_position = false;
    bool time = false; ///< In a key: by an effect that may shape a shadow.
    bool view = false; ///< The eye, or the exposure.
    bool derivatives = false;
    bool discards = false;
    bool emission = false;
    bool visibility = false; ///< Of a light.

    bool operator==(const EffectNeeds&) const = default;
};

struct EffectCode {
    struct Slot {
        std::string name;
        ParamType type;
        bool holds_color;
    };

    std::string name; ///< For messages alone.
    std::array<std::string, enum_count<Hook>> texts;
    std::vector<Slot> params;
    std::vector<LobeKind> lobes;
    EffectNeeds needs;
    Digest digest;

    static std::shared_ptr<const EffectCode> of(std::string name, const EffectSource& source);
    /// The same parameters, so the same rows, with no text.
    std::shared_ptr<const EffectCode> without_hooks() const;

    const std::string& text(Hook hook) const { return texts.at(index_of(hook)); }
    bool has(Hook hook) const { return !text(hook).empty(); }
    bool shapes_shadows() const { return has(Hook::VERTEX) || has(Hook::CLIP) || has(Hook::SURFACE); }
    bool has_hooks() const { return shapes_shadows() || has(Hook::LIGHT) || has(Hook::FINISH); }
};

/// The effects of one surface, in order.
using EffectStack = std::vector<std::shared_ptr<const EffectCode>>;
Digest digest_of(const EffectStack& effects);

/// A driver's log for one stage's source, with each line that concerns an effect led by the effect's name,
/// the hook and the line within the hook.
std::string explain_log(std::string_view log, std::string_view source, const EffectStack& effects);

} // namespace burnish::detail
