/// The attributes that give a subtree its maps and their UV transforms.
#pragma once

#include <burnish/core/enum_names.hpp>
#include <burnish/core/render_state.hpp>
#include <burnish/core/texture.hpp>

#include <glm/mat3x3.hpp>
#include <glm/vec2.hpp>

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace burnish {

/// What a map means. Channels are as in glTF.
enum class StageMode : std::uint8_t {
    MODULATE,                     ///< Base colour and alpha.
    METALLIC_ROUGHNESS,           ///< Roughness in G, metallic in B.
    OCCLUSION_METALLIC_ROUGHNESS, ///< Also occlusion in R. A separate map beats this one.
    OCCLUSION,                    ///< In R.
    NORMAL,                       ///< Tangent space, green up.
    EMISSION,
    SPECULAR, ///< In A.
    SPECULAR_COLOR,
    SPECULAR_GLOSSINESS, ///< Specular colour, and glossiness in A. For that workflow alone.

    // Each of these is read only if the material has its lobe.
    CLEARCOAT,           ///< In R.
    CLEARCOAT_ROUGHNESS, ///< In G.
    CLEARCOAT_NORMAL,
    SHEEN_COLOR,
    SHEEN_ROUGHNESS,       ///< In A.
    TRANSMISSION,          ///< In R.
    THICKNESS,             ///< In G.
    IRIDESCENCE,           ///< In R.
    IRIDESCENCE_THICKNESS, ///< In G.
    ANISOTROPY,            ///< The direction in R and G, and the strength in B.
    DIFFUSE_TRANSMISSION,  ///< In A.
    DIFFUSE_TRANSMISSION_COLOR,
};
constexpr auto enum_names(StageMode) {
    return detail::names(
        "modulate", "metallic_roughness", "occlusion_metallic_roughness", "occlusion", "normal", "emission",
        "specular", "specular_color", "specular_glossiness", "clearcoat", "clearcoat_roughness",
        "clearcoat_normal", "sheen_color", "sheen_roughness", "transmission", "thickness", "iridescence",
        "iridescence_thickness", "anisotropy", "diffuse_transmission", "diffuse_transmission_color");
}

/// A map's meaning, and the UV set that it is read with. A set that the mesh lacks reads as (0, 0).
struct TextureStage {
    using Texcoord = std::variant<int, std::string>;

    static constexpr StageMode M_modulate = StageMode::MODULATE;
    static constexpr StageMode M_metallic_roughness = StageMode::METALLIC_ROUGHNESS;
    static constexpr StageMode M_occlusion_metallic_roughness = StageMode::OCCLUSION_METALLIC_ROUGHNESS;
    static constexpr StageMode M_occlusion = StageMode::OCCLUSION;
    static constexpr StageMode M_normal = StageMode::NORMAL;
    static constexpr StageMode M_emission = StageMode::EMISSION;
    static constexpr StageMode M_specular = StageMode::SPECULAR;
    static constexpr StageMode M_specular_color = StageMode::SPECULAR_COLOR;
    static constexpr StageMode M_specular_glossiness = StageMode::SPECULAR_GLOSSINESS;
    static constexpr StageMode M_clearcoat = StageMode::CLEARCOAT;
    static constexpr StageMode M_clearcoat_roughness = StageMode::CLEARCOAT_ROUGHNESS;
    static constexpr StageMode M_clearcoat_normal = StageMode::CLEARCOAT_NORMAL;
    static constexpr StageMode M_sheen_color = StageMode::SHEEN_COLOR;
    static constexpr StageMode M_sheen_roughness = StageMode::SHEEN_ROUGHNESS;
    static constexpr StageMode M_transmission = StageMode::TRANSMISSION;
    static constexpr StageMode M_thickness = StageMode::THICKNESS;
    static constexpr StageMode M_iridescence = StageMode::IRIDESCENCE;
    static constexpr StageMode M_iridescence_thickness = StageMode::IRIDESCENCE_THICKNESS;
    static constexpr StageMode M_anisotropy = StageMode::ANISOTROPY;
    static constexpr StageMode M_diffuse_transmission = StageMode::DIFFUSE_TRANSMISSION;
    static constexpr StageMode M_diffuse_transmission_color = StageMode::DIFFUSE_TRANSMISSION_COLOR;

    TextureStage(StageMode stage_mode = StageMode::MODULATE, Texcoord uv_set = 0);
    /// Takes the mode's name, such as "normal".
    template <std::convertible_to<std::string_view> Name>
    TextureStage(const Name& mode_name, Texcoord uv_set = 0)
        : TextureStage(from_string<StageMode>(mode_name), std::move(uv_set)) {}
    bool operator==(const TextureStage&) const = default;

    StageMode mode;
    Texcoord texcoord; ///< The set's number or name.
};

struct TextureBinding {
    TextureStage stage;
    std::shared_ptr<Texture> texture;
    int priority = 0;
};

/// At most one texture for each stage mode. These attributes merge down the graph mode by mode. A
/// binding's priority is its own plus the attribute's.
class TextureAttrib final : public RenderAttrib {
public:
    /// Of several bindings for one mode, the last is kept.
    static std::shared_ptr<const TextureAttrib> create(const std::vector<TextureBinding>& bindings = {});

    /// Drops inherited textures, except those of a higher priority, and those below of a lower one.
    static std::shared_ptr<const TextureAttrib> off(int priority = 0);

    std::shared_ptr<const TextureAttrib> with_texture(const TextureBinding& binding) const;
    std::shared_ptr<const TextureAttrib> without_texture(StageMode mode) const;

    const std::vector<TextureBinding>& get_bindings() const { return bindings_; }
    /// Null if the mode has no texture.
    const TextureBinding* find(StageMode mode) const;
    std::optional<int> get_off_priority() const { return off_priority_; }
    bool is_off() const { return off_priority_.has_value(); }

    PrioritizedAttrib compose(const PrioritizedAttrib& ancestor,
                              const PrioritizedAttrib& child) const override;
    std::string output() const override;

private:
    TextureAttrib() = default;
    std::shared_ptr<TextureAttrib> copy(int added_priority = 0) const;
    void bind(const TextureBinding& binding);

    std::vector<TextureBinding> bindings_;
    std::optional<int> off_priority_;
};

/// Scale, then rotate about the pivot, then offset. With the default pivot it is KHR_texture_transform.
struct UvTransform {
    glm::vec2 scale{1};
    float rotation = 0; ///< Degrees. The UVs turn anticlockwise, so the image turns clockwise.
    glm::vec2 pivot{0};
    glm::vec2 offset{0};

    glm::mat3 matrix() const;
};

/// A matrix for each stage mode that multiplies (u, v, 1). An ancestor's is applied after the node's own,
/// or alone if it has the higher priority.
class TexMatrixAttrib final : public RenderAttrib {
public:
    /// Without a mode, the matrix serves every stage.
    static std::shared_ptr<const TexMatrixAttrib> create(std::optional<StageMode> mode,
                                                         const glm::mat3& matrix);
    std::shared_ptr<const TexMatrixAttrib> with_matrix(std::optional<StageMode> mode,
                                                       const glm::mat3& matrix) const;

    const std::optional<glm::mat3>& get_matrix(StageMode mode) const { return matrices_.at(index_of(mode)); }

    PrioritizedAttrib compose(const PrioritizedAttrib& ancestor,
                              const PrioritizedAttrib& child) const override;
    std::string output() const override;

private:
    TexMatrixAttrib() = default;

    std::array<std::optional<glm::mat3>, enum_count<StageMode>> matrices_;
};

} // namespace burnish
