/// The attributes for generated UVs, tessellation, shells, and points, lines and edges.
#pragma once

#include <burnish/core/enum_names.hpp>
#include <burnish/core/render_state.hpp>

#include <glm/vec4.hpp>

#include <optional>

namespace burnish {

enum class TexGenMode : std::uint8_t { TRIPLANAR, PLANAR, CYLINDRICAL, SPHERICAL, OFF };
constexpr auto enum_names(TexGenMode) {
    return detail::names("triplanar", "planar", "cylindrical", "spherical", "off");
}

/// OBJECT moves and turns with the node. Both are in metres, whatever the node's scale.
enum class Space : std::uint8_t { OBJECT, WORLD };
constexpr auto enum_names(Space) { return detail::names("object", "world"); }

enum class Axis : std::uint8_t { X, Y, Z };
constexpr auto enum_names(Axis) { return detail::names("x", "y", "z"); }

struct TexGen {
    TexGenMode mode = TexGenMode::TRIPLANAR;
    float density = 1;   ///< Repeats a metre.
    float sharpness = 4; ///< Of the blend between the three planes: an exponent.
    Space space = Space::OBJECT;
    Axis axis = Axis::Y; ///< The plane's normal, or the axis of the cylinder or sphere.
    /// Where a cylinder or sphere has that density. It is rounded to whole repeats, so that there is no seam.
    float radius = 0.5f;
};

/// Projects every map onto the surface, which then needs no UVs. Only the mode specialises the shader.
class TexGenAttrib final : public RenderAttrib {
public:
    explicit TexGenAttrib(const TexGen& settings);
    static std::shared_ptr<const TexGenAttrib> create(const TexGen& settings = {}) {
        return std::make_shared<TexGenAttrib>(settings);
    }

    const TexGen& get_settings() const { return settings_; }
    std::string output() const override;

private:
    TexGen settings_;
};

struct Tessellation {
    int level = 16;        ///< Into how many parts an edge is cut at most, up to 64.
    float edge_length = 0; ///< Metres. Cutting stops at parts of this length.
};

/// Cuts triangles on the GPU before the effects' vertex hooks move them. It does not depend on the view, so a
/// shadow has the same shape. The mesh's mode must not be a strip or a fan.
class TessellationAttrib final : public RenderAttrib {
public:
    explicit TessellationAttrib(const Tessellation& settings);
    static std::shared_ptr<const TessellationAttrib> create(const Tessellation& settings = {}) {
        return std::make_shared<TessellationAttrib>(settings);
    }

    const Tessellation& get_settings() const { return settings_; }
    std::string output() const override;

private:
    Tessellation settings_;
};

/// Draws each mesh of the subtree a second time, with this state alone. That shell casts no shadow and has no
/// labels.
class ShellAttrib final : public RenderAttrib {
public:
    /// The state must not have a shell itself.
    explicit ShellAttrib(RenderState state);
    static std::shared_ptr<const ShellAttrib> create(RenderState state) {
        return std::make_shared<ShellAttrib>(std::move(state));
    }

    const RenderState& get_state() const { return state_; }
    std::string output() const override { return "ShellAttrib(" + state_.output() + ")"; }

private:
    RenderState state_;
};

struct RenderMode {
    float point_size = 1; ///< A point's diameter, in pixels.
    float line_width = 1; ///< In pixels, for edges too.
    /// Draws a mesh's boundaries, and the edges at which its faces turn by more than so many degrees. At 0 it
    /// draws all.
    std::optional<float> edges{};
    glm::vec4 edge_color{0, 0, 0, 1};
};

/// Gives points and lines a size on the screen, with round ends, and draws edges over the faces of meshes.
class RenderModeAttrib final : public RenderAttrib {
public:
    explicit RenderModeAttrib(const RenderMode& settings);
    static std::shared_ptr<const RenderModeAttrib> create(const RenderMode& settings = {}) {
        return std::make_shared<RenderModeAttrib>(settings);
    }

    const RenderMode& get_settings() const { return settings_; }
    std::string output() const override;

private:
    RenderMode settings_;
};

} // namespace burnish
