/// Everything that a generated shader depends on, and nothing else. No factor, transform or count of
/// lights is here: those are uniforms.
#pragma once

#include <burnish/core/attribs.hpp>
#include <burnish/core/surface_attribs.hpp>
#include <burnish/core/texture_attribs.hpp>
#include <burnish/shading/detail/effect_code.hpp>
#include <burnish/shading/output.hpp>
#include <burnish/shading/pbr_material.hpp>

#include <array>
#include <cstdint>
#include <string_view>
#include <type_traits>

namespace burnish {

enum class ToneMapping : std::uint8_t { NEUTRAL, ACES, AGX, NONE };
constexpr auto enum_names(ToneMapping) { return detail::names("neutral", "aces", "agx", "none"); }

struct MapKey {
    static constexpr std::uint8_t no_uv_set = 255;

    bool present = false;
    std::uint8_t sampler = 0;        ///< Maps that are one texture, read alike, share a number.
    std::uint8_t uv_set = no_uv_set; ///< Its number in the mesh.
    bool transformed = false;

    bool operator==(const MapKey&) const = default;
};

/// Of a mesh's arrays, those that the shader reads.
struct VertexKey {
    bool faces = true; ///< False for points and lines.
    bool normals = false;
    bool tangents = false;
    bool colors = false;
    bool first_uvs = false; ///< For the `uv` output, and the direction of anisotropy.
    std::uint8_t joint_sets = 0;
    bool skinned = false;
    std::uint8_t morphed_arrays = 0; ///< 1 for positions; 2 with normals; 3 with tangents too.

    bool operator==(const VertexKey&) const = default;
};

struct EffectsKey {
    detail::Digest digest{}; ///< Of their text and their parameters' types. Zeros if there are none.
    detail::EffectNeeds needs{};
    std::uint8_t mesh_uv_sets = 0;                  ///< Of those that they need, the ones that the mesh has.
    std::array<bool, enum_count<LobeKind>> lobes{}; ///< Those that only they bring.

    bool operator==(const EffectsKey&) const = default;
};

/// What a geometry shader widens on the screen. Points and lines of one pixel need none.
enum class Stroke : std::uint8_t { NONE, POINT, LINE, EDGE };
constexpr auto enum_names(Stroke) { return detail::names("none", "point", "line", "edge"); }

/// The part of a key that comes from one node.
struct SurfaceKey {
    AlphaMode alpha_mode = AlphaMode::OPAQUE;
    bool double_sided = false;
    ShadingModel shading_model = ShadingModel::STANDARD;
    TransparencyMode transparency = TransparencyMode::NONE;
    std::array<bool, enum_count<LobeKind>> lobes{};
    std::array<MapKey, enum_count<StageMode>> maps{};
    VertexKey vertex{};
    bool catches_shadow = false;
    TexGenMode tex_gen = TexGenMode::OFF;
    bool tessellated = false;
    EffectsKey effects{};
    bool adds_emission = false;      ///< For a lit material on points or lines without normals, as glTF asks.
    bool has_shape_material = false; ///< Whether another material gives the alpha and its cutoff.
    bool reads_only_map_alpha = false; ///< As in `Appearance`.
    Stroke stroke = Stroke::NONE;

    bool has(LobeKind lobe) const { return lobes.at(index_of(lobe)) || effects.lobes.at(index_of(lobe)); }

    bool has_effects() const { return effects.digest != detail::Digest(); }
    /// Whether it shows what lies behind it, so that the order of drawing matters.
    bool is_see_through() const;
    /// Of the material's maps.
    int sampler_count() const;
    bool operator==(const SurfaceKey&) const = default;
};

enum class PassKind : std::uint8_t {
    COLOR,
    LABELS,
    SHADOW,
    BOUNCE, ///< The same as COLOR. The name stays for the programs that use it.
    LAYERS  ///< Depth peeling.
};

/// The part that comes from the scene and the frame.
struct PassKey {
    PassKind kind = PassKind::COLOR;
    bool environment = true;
    bool directional_lights = false;
    bool point_lights = false;
    bool spot_lights = false;
    ToneMapping tone_mapping = ToneMapping::NEUTRAL;
    bool multi_view = false; ///< Whether instances may belong to different cameras.

    std::array<bool, enum_count<Output>> labels{}; ///< The AOVs that are written, in this order.
    bool shadows = false;
    bool gathers = false; ///< It has no effect. The name stays for the programs that use it.
    bool stacked = false; ///< Whether those cameras may see different scenes, whose rows lie in one table.
    bool multisampled = false; ///< Whether a fragment may cover several samples.
    bool ambient_occlusion = false;
    bool sunless = false; ///< Whether the environment is known to have no small, bright source.
    bool lens = false;    ///< Whether a view may have a lens that bends its rays.

    bool operator==(const PassKey&) const = default;
};

struct ShaderKey {
    SurfaceKey surface;
    PassKey pass;

    bool is_lit() const {
        return (pass.kind == PassKind::COLOR || pass.kind == PassKind::BOUNCE) &&
               surface.shading_model != ShadingModel::UNLIT;
    }
    bool operator==(const ShaderKey&) const = default;
};

/// Hashes plain data that has no padding, such as these keys.
struct HashBytes {
    template <class T> std::size_t operator()(const T& value) const {
        static_assert(std::has_unique_object_representations_v<T>);
        return std::hash<std::string_view>()({reinterpret_cast<const char*>(&value), sizeof value});
    }
};

} // namespace burnish
