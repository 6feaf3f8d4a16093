/// Materials as expressions, which become ordinary effects.
#pragma once

#include <burnish/core/render_state.hpp>
#include <burnish/shading/effect.hpp>

#include <map>

namespace burnish::expr {

struct Term;

/// A colour at each point of a surface. It is immutable. A number is a grey, and a field of one number takes
/// the red. Arithmetic acts on red, green and blue; alpha is coverage, and multiplies.
class Expr {
public:
    Expr(float grey) : Expr(glm::vec3(grey)) {}
    Expr(const glm::vec3& color) : Expr(glm::vec4(color, 1)) {}
    Expr(const glm::vec4& color);
    Expr(std::shared_ptr<Texture> texture);
    /// Throws `std::invalid_argument` past a depth of 1,000.
    explicit Expr(Term term);

    /// One, three or four of the letters "rgba". One gives a grey, and fewer than four an alpha of 1.
    Expr swizzle(std::string_view letters) const;

    const Term& term() const { return *term_; }

private:
    std::shared_ptr<const Term> term_;
};

using Inputs = std::map<std::string, Expr, std::less<>>;

/// A live value, which the effect has under this name. It must be a float, a vec3 or a vec4.
Expr param(std::string name, const ParamValue& value);
Expr vertex_color();
/// A set from 0 to 7, in red and green.
Expr uv(int set = 0);
/// A GLSL expression of type float, vec2, vec3 or vec4. It may name all that a surface hook can, and each
/// input as a vec4.
Expr glsl(std::string code, const Inputs& inputs = {});

struct Sampling {
    int uv_set = 0;
    Expr scale = 1;
    Expr offset = 0;
    std::string swizzle = "rgba";
    bool untiled = false; ///< Hides the pattern of a texture that repeats.
    std::string name{};   ///< Under which the effect has the texture.
};
/// Its texels are sRGB where they feed a colour, and else data, unless the texture says otherwise.
Expr texture(std::shared_ptr<Texture> texture, const Sampling& sampling = {});

Expr operator+(const Expr& a, const Expr& b);
Expr operator-(const Expr& a, const Expr& b);
Expr operator*(const Expr& a, const Expr& b);
Expr operator/(const Expr& a, const Expr& b);
Expr operator-(const Expr& a);
Expr pow(const Expr& base, const Expr& exponent);
Expr mix(const Expr& a, const Expr& b, const Expr& share);

/// The separable modes are those of the W3C's "Compositing and Blending Level 1". DESATURATE drains as much
/// of the base's colour as the top is bright.
enum class Paint : std::uint8_t { OVER, MULTIPLY, SCREEN, OVERLAY, DIFFERENCE, AVERAGE, DESATURATE };
constexpr auto enum_names(Paint) {
    return detail::names("over", "multiply", "screen", "overlay", "difference", "average", "desaturate");
}

/// The top's alpha and the opacity say how much of it counts. The base keeps its alpha.
Expr paint(Paint mode, const Expr& base, const Expr& top, const Expr& opacity = 1);

/// An effect that sets fields of the surface, such as "base_color" or "roughness". There are also "alpha",
/// and "normal_map", which takes a normal map's texel.
std::shared_ptr<Effect> effect(const Inputs& fields, std::string name = "expression");

} // namespace burnish::expr

namespace burnish {

/// An effect that blends a state's material and maps over the surface, where the mask's red is 1. Its factors
/// stay live, and so does the parameter "opacity". Layers stack like any effects. Throws
/// `std::invalid_argument` for a material that is unlit or has a volume or the specular-glossiness workflow,
/// and for a state that has effects.
std::shared_ptr<Effect> layer(const RenderState& state, const expr::Expr& mask = 1, float opacity = 1);

} // namespace burnish
