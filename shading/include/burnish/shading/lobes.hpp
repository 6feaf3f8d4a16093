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

enum class LobeKind : std::uint8_t { SPECULAR_GLOSSINESS };
constexpr auto enum_names(LobeKind) { return detail::names("specular_glossiness"); }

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
    glm::vec3 get_specular() const { return get_factor("specular"); }
    SpecularGlossiness& set_specular(const glm::vec3& color) { return set("specular", color); }
    float get_glossiness() const { return get_factor("glossiness").x; }
    SpecularGlossiness& set_glossiness(float value) { return set("glossiness", value); }
};

} // namespace burnish
