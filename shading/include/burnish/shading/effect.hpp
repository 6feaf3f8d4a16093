/// Programmable materials. docs/effects.md says what each hook can read and write.
#pragma once

#include <burnish/core/texture.hpp>
#include <burnish/shading/lobes.hpp>

#include <glm/glm.hpp>

#include <memory>
#include <string>
#include <variant>
#include <vector>

namespace burnish {

namespace detail {
struct EffectCode;
}

/// A colour is a vec3 or a vec4, in linear light.
using ParamValue =
    std::variant<float, int, bool, glm::vec2, glm::vec3, glm::vec4, glm::mat4, std::shared_ptr<Texture>>;

/// Hooks read it as `params.name`. Its first value fixes its type.
struct Param {
    std::string name;
    ParamValue value;
    bool holds_color = false; ///< For a texture: its integer texels are sRGB, unless it says otherwise.
    std::string doc{};
    /// If it is set, the value is that of this factor, in both directions.
    std::shared_ptr<FactorSet> follows{};
    std::string factor{};
};

/// Each text is GLSL. The first five are the bodies of functions.
struct EffectSource {
    std::vector<Param> params{};
    std::string vertex{};    ///< May change `v.position` and `v.normal`, in the world.
    std::string clip{};      ///< May `discard`.
    std::string surface{};   ///< May change any field of `s`.
    std::string light{};     ///< May change `response`, the nits for each lux of the light `l`.
    std::string finish{};    ///< May change `color`.
    std::string functions{}; ///< Helpers, constants and variables, private to this effect.
    /// How far the vertex hook moves a vertex at most: metres, or the name of a float parameter that holds
    /// them.
    std::variant<float, std::string> margin = 0.0f;
    std::vector<LobeKind>
        lobes{};                 ///< The surface has these, at their defaults, even if its material does not.
    std::string vertex_shader{}; ///< What `ShaderAttrib` makes of a whole shader.
    std::string fragment_shader{};
    std::string doc{};

    /// Reads the format of the files in shaders/effects/. Throws `std::invalid_argument`, naming the line.
    static EffectSource parse(std::string_view text);
};

/// Hooks that are spliced into every pass of the nodes that have it. The text is fixed, and the parameters
/// are live. A hook that does not compile is found when it is first drawn.
class Effect final : public Editable {
public:
    static std::shared_ptr<Effect> create(std::string name, EffectSource source = {});

    const std::string& get_name() const { return name_; }
    /// With the parameters as they are now.
    EffectSource get_source() const;

    /// An unknown name throws `NotFoundError`.
    ParamValue get_param(std::string_view name) const { return value_of(index_of_param(name)); }
    /// A value of another type, NaN or infinity throws `std::invalid_argument`, and changes nothing.
    Effect& set_param(std::string_view name, const ParamValue& value);
    /// The value in the parameter's type: a number fills a vector, and a vec3 gains an alpha of 1.
    ParamValue conform(std::string_view name, const ParamValue& value) const;

    std::shared_ptr<Effect> clone() const { return create(name_, get_source()); }

    // For renderers.
    const std::shared_ptr<const detail::EffectCode>& code() const { return code_; }
    std::size_t index_of_param(std::string_view name) const;
    ParamValue value_of(std::size_t param) const;
    const std::variant<float, std::string>& get_margin() const { return source_.margin; }
    /// The last time that a texture was swapped, and the last edit of any kind, in what it follows too.
    Stamp get_structure_stamp() const { return structure_stamp_; }
    Stamp get_deep_stamp() const;

private:
    Effect(std::string name, EffectSource source);

    std::string name_;
    EffectSource source_;
    std::shared_ptr<const detail::EffectCode> code_;
    Stamp structure_stamp_ = 0;
};

/// The built-in effects.
namespace effects {

std::vector<std::string> names();
EffectSource source_of(std::string_view name);
/// A new effect with its own parameters. An unknown name throws `NotFoundError`.
std::shared_ptr<Effect> create(std::string_view name);

} // namespace effects

} // namespace burnish
