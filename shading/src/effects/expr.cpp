#include "effects/glsl_text.hpp"
#include "effects/term.hpp"

#include <burnish/core/detail/require.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace burnish::expr {
namespace {

Expr arithmetic(std::string_view rgb, const Expr& a, const Expr& b) {
    return glsl(fmt::format("vec4({}, a.a * b.a)", rgb), {{"a", a}, {"b", b}});
}

} // namespace

Expr::Expr(Term term) {
    for (const auto& [name, input] : term.inputs) {
        term.depth = std::max(term.depth, input.term().depth + 1);
        if (!term.coordinates) {
            term.coordinates = input.term().coordinates;
        }
    }
    detail::require(term.depth <= 1000, "an expression can be at most 1,000 deep");
    term_ = std::make_shared<const Term>(std::move(term));
}

Expr::Expr(const glm::vec4& color)
    : Expr(Term{.code = "$", .param = Param{"", detail::require_finite("a constant", color)}}) {}
Expr::Expr(std::shared_ptr<Texture> texture) : Expr(expr::texture(std::move(texture))) {}

Expr Expr::swizzle(std::string_view letters) const {
    detail::require(letters.size() != 2 && !letters.empty() && letters.size() <= 4 &&
                        letters.find_first_not_of("rgba") == std::string_view::npos,
                    "a swizzle is one, three or four of the letters 'rgba'");
    return Expr(Term{.code = fmt::format("a.{}", letters),
                     .inputs = {{"a", *this}},
                     .data_input = letters.size() == 1 ? "a" : ""});
}

Expr param(std::string name, const ParamValue& value) {
    detail::require(std::holds_alternative<float>(value) || std::holds_alternative<glm::vec3>(value) ||
                        std::holds_alternative<glm::vec4>(value),
                    "an expression's parameter is a number or a colour");
    return Expr(Term{.code = "$", .param = Param{std::move(name), value}});
}

Expr vertex_color() { return glsl("s.vertex_color"); }

Expr uv(int set) {
    detail::require_within("uv_set", static_cast<float>(set), 0, 7);
    return glsl(set == 0 ? "s.uv" : fmt::format("s.uv{}", set));
}

Expr glsl(std::string code, const Inputs& inputs) {
    for (const auto& [name, input] : inputs) {
        detail::require(glsl::is_identifier(name), fmt::format("'{}' cannot name an input in GLSL", name));
    }
    return Expr(Term{std::move(code), inputs});
}

Expr sample(std::shared_ptr<Texture> texture, const Expr& coordinates, bool untiled, std::string name) {
    detail::require(texture != nullptr, "the texture is missing");
    return Expr(Term{.code = untiled ? "texture_untiled($, at.xy)" : "texture($, at.xy)",
                     .inputs = {{"at", coordinates}},
                     .param = Param{std::move(name), std::move(texture)},
                     .data_input = "at",
                     .coordinates = coordinates});
}

Expr texture(std::shared_ptr<Texture> texture, const Sampling& sampling) {
    return sample(std::move(texture), uv(sampling.uv_set) * sampling.scale + sampling.offset,
                  sampling.untiled, sampling.name)
        .swizzle(sampling.swizzle);
}

Expr mapped_normal(const Expr& texel, const Expr& scale) {
    return glsl("mapped_normal(s.smooth_normal, at.xy, texel, scale.x)",
                {{"at", texel.term().coordinates.value_or(uv())}, {"texel", texel}, {"scale", scale}});
}

Expr operator+(const Expr& a, const Expr& b) { return arithmetic("a.rgb + b.rgb", a, b); }
Expr operator-(const Expr& a, const Expr& b) { return arithmetic("a.rgb - b.rgb", a, b); }
Expr operator*(const Expr& a, const Expr& b) { return arithmetic("a.rgb * b.rgb", a, b); }
Expr operator/(const Expr& a, const Expr& b) {
    return arithmetic("a.rgb / mix(b.rgb, vec3(1e-20), equal(b.rgb, vec3(0.0)))", a, b);
}
Expr operator-(const Expr& a) { return glsl("vec4(-a.rgb, a.a)", {{"a", a}}); }
Expr pow(const Expr& base, const Expr& exponent) {
    return arithmetic("pow(max(a.rgb, 1e-30), b.rgb)", base, exponent);
}

Expr mix(const Expr& a, const Expr& b, const Expr& share) {
    return Expr(Term{.code = "mix(a, b, share.rgbr)",
                     .inputs = {{"a", a}, {"b", b}, {"share", share}},
                     .data_input = "share"});
}

Expr paint(Paint mode, const Expr& base, const Expr& top, const Expr& opacity) {
    constexpr auto formulas = detail::names(
        "b", "a * b", "a + b - a * b", "mix(2.0 * a * b, 1.0 - 2.0 * (1.0 - a) * (1.0 - b), step(0.5, a))",
        "abs(a - b)", "0.5 * (a + b)", "mix(a, vec4(luminance(a.rgb)), b)");
    return Expr(
        Term{.code = fmt::format("vec4(mix(a, {}, b.a * opacity.r).rgb, a.a)", formulas.at(index_of(mode))),
             .inputs = {{"a", base}, {"b", top}, {"opacity", opacity}},
             .data_input = "opacity"});
}

std::shared_ptr<Effect> effect(const Inputs& fields, std::string name) {
    return Effect::create(std::move(name), compile(fields));
}

} // namespace burnish::expr
