/// The attributes that set how faces are culled, blended, tinted and depth-tested.
#pragma once

#include <burnish/core/enum_names.hpp>
#include <burnish/core/render_state.hpp>

#include <glm/vec4.hpp>

#include <cstdint>
#include <memory>
#include <string>

namespace burnish {

/// AUTO yields to an ancestor's mode. Without one it culls back faces unless the material is double-sided.
enum class CullMode : std::uint8_t { BACK, FRONT, NONE, AUTO };
constexpr auto enum_names(CullMode) { return detail::names("back", "front", "none", "auto"); }

/// Which faces are not drawn. Without this attribute, the back ones.
class CullFaceAttrib final : public RenderAttrib {
public:
    explicit CullFaceAttrib(CullMode mode) : mode_(mode) {}
    static std::shared_ptr<const CullFaceAttrib> create(CullMode mode) {
        return std::make_shared<CullFaceAttrib>(mode);
    }

    CullMode get_mode() const { return mode_; }
    PrioritizedAttrib compose(const PrioritizedAttrib& ancestor,
                              const PrioritizedAttrib& child) const override;
    std::string output() const override;

private:
    CullMode mode_;
};

/// AUTO yields to an ancestor's mode. Without one it is ALPHA if the material's alpha mode is blend or
/// the colour scale's alpha is below 1, and else NONE.
enum class TransparencyMode : std::uint8_t { NONE, ALPHA, ADDITIVE, DITHER, AUTO };
constexpr auto enum_names(TransparencyMode) {
    return detail::names("none", "alpha", "additive", "dither", "auto");
}

/// What a surface's alpha does to the picture. Without this attribute, nothing.
class TransparencyAttrib final : public RenderAttrib {
public:
    explicit TransparencyAttrib(TransparencyMode mode) : mode_(mode) {}
    static std::shared_ptr<const TransparencyAttrib> create(TransparencyMode mode) {
        return std::make_shared<TransparencyAttrib>(mode);
    }

    TransparencyMode get_mode() const { return mode_; }
    PrioritizedAttrib compose(const PrioritizedAttrib& ancestor,
                              const PrioritizedAttrib& child) const override;
    std::string output() const override;

private:
    TransparencyMode mode_;
};

/// A tint on the base colour, and an opacity. It multiplies down the graph, unless an ancestor's has the
/// higher priority.
class ColorScaleAttrib final : public RenderAttrib {
public:
    explicit ColorScaleAttrib(const glm::vec4& color);
    static std::shared_ptr<const ColorScaleAttrib> create(const glm::vec4& color) {
        return std::make_shared<ColorScaleAttrib>(color);
    }

    const glm::vec4& get_color() const { return color_; }
    PrioritizedAttrib compose(const PrioritizedAttrib& ancestor,
                              const PrioritizedAttrib& child) const override;
    std::string output() const override;

private:
    glm::vec4 color_;
};

/// How a surface's distance from the camera must compare with that of what is already drawn.
enum class DepthTest : std::uint8_t {
    NEVER,
    LESS,
    EQUAL,
    LESS_EQUAL,
    GREATER,
    NOT_EQUAL,
    GREATER_EQUAL,
    ALWAYS
};
constexpr auto enum_names(DepthTest) {
    return detail::names("never", "less", "equal", "less_equal", "greater", "not_equal", "greater_equal",
                         "always");
}

/// Without this attribute the nearer surface wins, and only unblended ones write depth. Unblended
/// surfaces with another test are drawn after the rest.
class DepthTestAttrib final : public RenderAttrib {
public:
    explicit DepthTestAttrib(DepthTest comparison = DepthTest::LESS_EQUAL, bool write = true)
        : comparison_(comparison), write_(write) {}
    static std::shared_ptr<const DepthTestAttrib> create(DepthTest comparison = DepthTest::LESS_EQUAL,
                                                         bool write = true) {
        return std::make_shared<DepthTestAttrib>(comparison, write);
    }

    DepthTest get_comparison() const { return comparison_; }
    bool get_write() const { return write_; }
    std::string output() const override;

private:
    DepthTest comparison_;
    bool write_;
};

} // namespace burnish
