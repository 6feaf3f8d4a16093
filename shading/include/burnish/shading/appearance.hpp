/// What a net state comes to, once defaults are filled in and `auto` modes have looked at the material.
/// The renderer and the exporter both read states through this.
#pragma once

#include <burnish/core/attribs.hpp>
#include <burnish/core/mesh.hpp>
#include <burnish/core/render_state.hpp>
#include <burnish/core/surface_attribs.hpp>
#include <burnish/core/texture_attribs.hpp>
#include <burnish/shading/detail/effect_code.hpp>
#include <burnish/shading/effect_attrib.hpp>
#include <burnish/shading/pbr_material.hpp>

#include <glm/mat3x3.hpp>

#include <memory>
#include <optional>
#include <vector>

namespace burnish {

/// A texture in the role that it plays. The combined occlusion, metallic and roughness stage appears as
/// the two separate ones that it stands for.
struct Map {
    TextureStage stage;
    std::shared_ptr<Texture> texture;
    std::optional<glm::mat3> uv_matrix;
};

struct Appearance {
    std::shared_ptr<const PbrMaterial> material;
    std::vector<Map> maps;          ///< Those that the material has a use for, in the order of their modes.
    CullMode cull = CullMode::BACK; ///< Never AUTO.
    TransparencyMode transparency = TransparencyMode::NONE; ///< Never AUTO.
    glm::vec4 color_scale{1};
    DepthTest depth_test = DepthTest::LESS_EQUAL;
    bool writes_depth = true;
    TexGen tex_gen{.mode = TexGenMode::OFF};
    std::optional<Tessellation> tessellation;
    std::vector<AppliedEffect> effects; ///< Those that have hooks. A whole shader comes first.
    bool has_own_shader = false;
    std::optional<RenderState> shell;
    /// Under an override that keeps the shape, the material that gives the alpha and the sidedness.
    std::shared_ptr<const PbrMaterial> shape_material{};
    bool reads_only_map_alpha =
        false; ///< Whether that override has left the base colour's map for its alpha alone.
    RenderMode render_mode{};
    bool is_edges = false; ///< Whether it draws the mesh's edges, and not its faces.

    static Appearance of(const RenderState& net_state);
    /// That of the edges over these faces.
    Appearance of_edges() const;
    const PbrMaterial& shape() const { return shape_material ? *shape_material : *material; }
    detail::EffectStack effect_stack() const;
    /// False if every fragment of the mesh would be discarded, or blended with an alpha of 0.
    bool may_draw(const MeshData& mesh) const;
};

/// Whether surfaces in this mode are mixed with what lies behind them.
constexpr bool is_blended(TransparencyMode mode) {
    return mode == TransparencyMode::ALPHA || mode == TransparencyMode::ADDITIVE;
}

/// Whether a map in this mode holds directions in tangent space.
constexpr bool needs_tangents(StageMode mode) {
    return mode == StageMode::NORMAL || mode == StageMode::CLEARCOAT_NORMAL || mode == StageMode::ANISOTROPY;
}

/// Whether integer texels in this mode are sRGB by default.
bool holds_color(StageMode mode);

/// The number of the mesh's UV set that a stage reads, or nothing if the mesh lacks it.
std::optional<std::size_t> find_uv_set(const MeshData& mesh, const TextureStage& stage);

} // namespace burnish
