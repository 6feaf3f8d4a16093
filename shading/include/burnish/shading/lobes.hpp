/// The optional parts of a material. Giving one to a material, or taking it away, re-specialises the
/// shader. Its factors are live. Materials may share one.
#pragma once

#include <burnish/core/enum_names.hpp>
#include <burnish/shading/factors.hpp>

#include <glm/vec3.hpp>

#include <memory>
#include <span>
#include <string>

namespace burnish {

enum class LobeKind : std::uint8_t {
    SPECULAR_GLOSSINESS,
    CLEARCOAT,
    SHEEN,
    TRANSMISSION,
    VOLUME,
    IRIDESCENCE,
    ANISOTROPY,
    DIFFUSE_TRANSMISSION
};
constexpr auto enum_names(LobeKind) {
    return detail::names("specular_glossiness", "clearcoat", "sheen", "transmission", "volume", "iridescence",
                         "anisotropy", "diffuse_transmission");
}

std::span<const Factor> factors_of(LobeKind kind);

class Lobe : public FactorSet {
public:
    /// A lobe of the class that `kind` names.
    static std::shared_ptr<Lobe> create(LobeKind kind);

    LobeKind get_kind() const { return kind_; }
    std::shared_ptr<Lobe> clone() const;
    /// One line for people.
    std::string output() const;

protected:
    explicit Lobe(LobeKind kind) : FactorSet(factors_of(kind)), kind_(kind) {}

private:
    LobeKind kind_;
};

/// What the class of each kind of lobe has in common.
template <class Self, LobeKind Kind> class LobeOf : public Lobe {
public:
    static constexpr LobeKind kind = Kind;
    static std::shared_ptr<Self> create() { return std::make_shared<Self>(); }

protected:
    Self& set(std::string_view name, float value) { return set(name, glm::vec3(value)); }
    Self& set(std::string_view name, const glm::vec3& value) {
        set_factor(name, glm::vec4(value, 0));
        return static_cast<Self&>(*this);
    }

private:
    friend Self;
    LobeOf() : Lobe(Kind) {}
};

/// The older workflow of KHR_materials_pbrSpecularGlossiness. It takes the place of `metallic`, `roughness`,
/// `ior` and the specular factors, and the base colour becomes the diffuse colour.
class SpecularGlossiness final : public LobeOf<SpecularGlossiness, LobeKind::SPECULAR_GLOSSINESS> {
public:
    glm::vec3 get_specular() const { return Lobe::get_factor("specular"); }
    SpecularGlossiness& set_specular(const glm::vec3& color) { return set("specular", color); }
    float get_glossiness() const { return Lobe::get_factor("glossiness").x; }
    SpecularGlossiness& set_glossiness(float value) { return set("glossiness", value); }
};

// The rest have the parameters of their KHR_materials extensions, which `factors_of` describes.

/// A thin, clear varnish over all else.
class Clearcoat final : public LobeOf<Clearcoat, LobeKind::CLEARCOAT> {
public:
    float get_factor() const { return Lobe::get_factor("factor").x; }
    Clearcoat& set_factor(float value) { return set("factor", value); }
    float get_roughness() const { return Lobe::get_factor("roughness").x; }
    Clearcoat& set_roughness(float value) { return set("roughness", value); }
    float get_normal_scale() const { return Lobe::get_factor("normal_scale").x; }
    Clearcoat& set_normal_scale(float value) { return set("normal_scale", value); }
};

/// The soft rim of cloth.
class Sheen final : public LobeOf<Sheen, LobeKind::SHEEN> {
public:
    glm::vec3 get_color() const { return Lobe::get_factor("color"); }
    Sheen& set_color(const glm::vec3& color) { return set("color", color); }
    float get_roughness() const { return Lobe::get_factor("roughness").x; }
    Sheen& set_roughness(float value) { return set("roughness", value); }
};

/// Glass: light goes through, tinted by the base colour. Without a volume, the surface is thin.
class Transmission final : public LobeOf<Transmission, LobeKind::TRANSMISSION> {
public:
    float get_factor() const { return Lobe::get_factor("factor").x; }
    Transmission& set_factor(float value) { return set("factor", value); }
};

/// What a closed, transmissive mesh is filled with. It bends, absorbs and disperses light.
class Volume final : public LobeOf<Volume, LobeKind::VOLUME> {
public:
    glm::vec3 get_attenuation_color() const { return Lobe::get_factor("attenuation_color"); }
    Volume& set_attenuation_color(const glm::vec3& color) { return set("attenuation_color", color); }
    float get_attenuation_distance() const { return Lobe::get_factor("attenuation_distance").x; }
    Volume& set_attenuation_distance(float value) { return set("attenuation_distance", value); }
    float get_thickness() const { return Lobe::get_factor("thickness").x; }
    Volume& set_thickness(float value) { return set("thickness", value); }
    float get_dispersion() const { return Lobe::get_factor("dispersion").x; }
    Volume& set_dispersion(float value) { return set("dispersion", value); }
};

/// A thin film, whose colour changes with the angle.
class Iridescence final : public LobeOf<Iridescence, LobeKind::IRIDESCENCE> {
public:
    float get_factor() const { return Lobe::get_factor("factor").x; }
    Iridescence& set_factor(float value) { return set("factor", value); }
    float get_ior() const { return Lobe::get_factor("ior").x; }
    Iridescence& set_ior(float value) { return set("ior", value); }
    float get_thickness_minimum() const { return Lobe::get_factor("thickness_minimum").x; }
    Iridescence& set_thickness_minimum(float value) { return set("thickness_minimum", value); }
    float get_thickness_maximum() const { return Lobe::get_factor("thickness_maximum").x; }
    Iridescence& set_thickness_maximum(float value) { return set("thickness_maximum", value); }
};

/// A highlight that is stretched along the tangent, as on brushed metal.
class Anisotropy final : public LobeOf<Anisotropy, LobeKind::ANISOTROPY> {
public:
    float get_strength() const { return Lobe::get_factor("strength").x; }
    Anisotropy& set_strength(float value) { return set("strength", value); }
    float get_rotation() const { return Lobe::get_factor("rotation").x; }
    Anisotropy& set_rotation(float value) { return set("rotation", value); }
};

/// Light from behind glows through, as with paper or a leaf.
class DiffuseTransmission final : public LobeOf<DiffuseTransmission, LobeKind::DIFFUSE_TRANSMISSION> {
public:
    glm::vec3 get_color() const { return Lobe::get_factor("color"); }
    DiffuseTransmission& set_color(const glm::vec3& color) { return set("color", color); }
    float get_factor() const { return Lobe::get_factor("factor").x; }
    DiffuseTransmission& set_factor(float value) { return set("factor", value); }
};

} // namespace burnish
