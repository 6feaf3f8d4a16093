#pragma once
/// Where Burnish's values lie in glTF's JSON. Loading, saving and KHR_animation_pointer all follow these
/// tables. A pointer is a JSON pointer from the element that owns the value.

#include <burnish/core/node.hpp>
#include <burnish/shading/pbr_material.hpp>

#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace burnish::gltf {

using Numbers = std::vector<float>;

/// The extension that gives a material each lobe.
std::string_view extension_of(LobeKind lobe);

/// Of two fields for one factor or map, the later one that applies wins.
struct FactorField {
    std::string_view pointer;
    std::string_view factor;
    std::optional<LobeKind> lobe{};      ///< The field applies only to a material that has it.
    std::optional<float> gltf_default{}; ///< Where it is not Burnish's.
    float unit = 1;                      ///< Burnish's value for glTF's 1.

    bool applies_to(const PbrMaterial& material) const { return !lobe || material.get_lobe(*lobe); }
    /// The getter and setter work in glTF's units. The setter clamps, and returns whether the value was in
    /// range.
    Numbers get(const PbrMaterial& material) const;
    Numbers default_in(const PbrMaterial& material) const;
    bool set(PbrMaterial& material, const Numbers& numbers) const;

private:
    /// The lobe if it has the factor, else the material.
    const FactorSet& owner_in(const PbrMaterial& material) const;
    Numbers in_gltf_units(const PbrMaterial& material, const glm::vec4& value) const;
};
std::span<const FactorField> factor_fields();

struct MapField {
    std::string_view pointer;
    StageMode mode;
    std::optional<LobeKind> lobe{};

    bool applies_to(const PbrMaterial& material) const { return !lobe || material.get_lobe(*lobe); }
};
std::span<const MapField> map_fields();

/// In the order of `Interpolation`.
inline constexpr auto interpolation_names = detail::names("STEP", "LINEAR", "CUBICSPLINE");

/// The JSON pointer from a textureInfo object to its transform.
inline constexpr std::string_view uv_transform_pointer = "/extensions/KHR_texture_transform";

/// The getters and setters of `UvField` and `NodeField` work in glTF's units. A setter clamps any finite
/// value into range.
struct UvField {
    std::string_view pointer;
    Numbers (*get)(const UvTransform&);
    void (*set)(UvTransform&, const Numbers&);
};
std::span<const UvField> uv_fields();

/// The arrays of a file whose elements can be animated.
enum class Collection : std::uint8_t { NODES, MESHES, CAMERAS, LIGHTS, MATERIALS };
std::string_view pointer_of(Collection collection);

/// How `Model::blend` takes the mean of a field's values.
enum class Blending : std::uint8_t { LINEAR, ROTATION, BOOLEAN, ZERO_IS_INFINITE };

struct NodeField {
    Collection collection;
    std::string_view pointer;
    std::size_t width; ///< 0 for morph weights, of which there is one for each target.
    Numbers (*get)(const Node&);
    void (*set)(Node&, const Numbers&);
    Blending blending = Blending::LINEAR;
};
std::span<const NodeField> node_fields();

} // namespace burnish::gltf
