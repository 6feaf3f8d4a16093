#pragma once

#include <burnish/core/enum_names.hpp>
#include <burnish/core/extras.hpp>
#include <burnish/shading/factors.hpp>
#include <burnish/shading/lobes.hpp>
#include <burnish/shading/material.hpp>

#include <glm/vec3.hpp>

#include <array>
#include <memory>
#include <string>
#include <typeindex>

namespace burnish {

enum class AlphaMode : std::uint8_t { OPAQUE, MASK, BLEND };
constexpr auto enum_names(AlphaMode) { return detail::names("opaque", "mask", "blend"); }

/// UNLIT shows the base colour as it is, neither exposed nor tone mapped.
enum class ShadingModel : std::uint8_t { STANDARD, UNLIT };
constexpr auto enum_names(ShadingModel) { return detail::names("standard", "unlit"); }

/// How a face is shaded: what a glTF material can say, less its maps, which belong to nodes.
///
/// Every factor is live: the next frame shows it, and nothing is compiled. The alpha mode,
/// double-sidedness, shading model and the presence of a lobe specialise the shader. A value that is
/// NaN, infinite or outside glTF's range throws `std::invalid_argument` and changes nothing.
class PbrMaterial final : public FactorSet, public HasExtras {
public:
    static constexpr AlphaMode AM_opaque = AlphaMode::OPAQUE;
    static constexpr AlphaMode AM_mask = AlphaMode::MASK;
    static constexpr AlphaMode AM_blend = AlphaMode::BLEND;
    static constexpr ShadingModel SM_standard = ShadingModel::STANDARD;
    static constexpr ShadingModel SM_unlit = ShadingModel::UNLIT;

    static std::shared_ptr<PbrMaterial> create(std::string name = {});
    /// An independent copy, lobes included.
    static std::shared_ptr<PbrMaterial> create(const PbrMaterial& other);
    static std::shared_ptr<PbrMaterial> from_material(const Material& classic);
    static std::type_index get_class_type() { return typeid(PbrMaterial); }
    static std::span<const Factor> factor_table();

    const std::string& get_name() const { return name_; }
    PbrMaterial& set_name(std::string name);

    /// Multiplies the base colour map and the vertex colour.
    glm::vec4 get_base_color() const { return get_factor("base_color"); }
    PbrMaterial& set_base_color(const glm::vec4& color) { return set("base_color", color); }
    float get_metallic() const { return get_factor("metallic").x; }
    PbrMaterial& set_metallic(float value) { return set("metallic", glm::vec4(value)); }
    /// Perceptual: GGX's alpha is its square. The shader raises it to 0.045.
    float get_roughness() const { return get_factor("roughness").x; }
    PbrMaterial& set_roughness(float value) { return set("roughness", glm::vec4(value)); }
    /// 1 or more, or glTF's special 0, which reflects everything.
    float get_ior() const { return get_factor("ior").x; }
    PbrMaterial& set_ior(float value) { return set("ior", glm::vec4(value)); }
    /// Scales a dielectric's reflection at every angle. 0 leaves pure diffuse.
    float get_specular_factor() const { return get_factor("specular_factor").x; }
    PbrMaterial& set_specular_factor(float value) { return set("specular_factor", glm::vec4(value)); }
    /// Tints a dielectric's reflection head on.
    glm::vec3 get_specular_color() const { return get_factor("specular_color"); }
    PbrMaterial& set_specular_color(const glm::vec3& color) { return set("specular_color", {color, 0}); }
    /// Their product is the emission in nits.
    glm::vec3 get_emissive() const { return get_factor("emissive"); }
    PbrMaterial& set_emissive(const glm::vec3& color) { return set("emissive", {color, 0}); }
    float get_emissive_strength() const { return get_factor("emissive_strength").x; }
    PbrMaterial& set_emissive_strength(float value) { return set("emissive_strength", glm::vec4(value)); }
    float get_normal_scale() const { return get_factor("normal_scale").x; }
    PbrMaterial& set_normal_scale(float value) { return set("normal_scale", glm::vec4(value)); }
    float get_occlusion_strength() const { return get_factor("occlusion_strength").x; }
    PbrMaterial& set_occlusion_strength(float value) { return set("occlusion_strength", glm::vec4(value)); }
    /// Read in mask mode alone.
    float get_alpha_cutoff() const { return get_factor("alpha_cutoff").x; }
    PbrMaterial& set_alpha_cutoff(float value) { return set("alpha_cutoff", glm::vec4(value)); }

    AlphaMode get_alpha_mode() const { return alpha_mode_; }
    PbrMaterial& set_alpha_mode(AlphaMode mode) { return restructure(alpha_mode_, mode); }
    /// Back faces are lit from their own side.
    bool get_double_sided() const { return double_sided_; }
    PbrMaterial& set_double_sided(bool double_sided) { return restructure(double_sided_, double_sided); }
    ShadingModel get_shading_model() const { return shading_model_; }
    PbrMaterial& set_shading_model(ShadingModel model) { return restructure(shading_model_, model); }

    /// A lobe is null until it is set, and null takes it away.
    const std::shared_ptr<Lobe>& get_lobe(LobeKind kind) const { return lobes_.at(index_of(kind)); }
    PbrMaterial& set_lobe(LobeKind kind, std::shared_ptr<Lobe> lobe);
    template <class Class> std::shared_ptr<Class> get_lobe() const {
        return std::static_pointer_cast<Class>(get_lobe(Class::kind));
    }

    std::shared_ptr<SpecularGlossiness> get_specular_glossiness() const {
        return get_lobe<SpecularGlossiness>();
    }
    PbrMaterial& set_specular_glossiness(std::shared_ptr<SpecularGlossiness> lobe) {
        return set_lobe(SpecularGlossiness::kind, std::move(lobe));
    }
    std::shared_ptr<Clearcoat> get_clearcoat() const { return get_lobe<Clearcoat>(); }
    PbrMaterial& set_clearcoat(std::shared_ptr<Clearcoat> lobe) {
        return set_lobe(Clearcoat::kind, std::move(lobe));
    }
    std::shared_ptr<Sheen> get_sheen() const { return get_lobe<Sheen>(); }
    PbrMaterial& set_sheen(std::shared_ptr<Sheen> lobe) { return set_lobe(Sheen::kind, std::move(lobe)); }
    std::shared_ptr<Transmission> get_transmission() const { return get_lobe<Transmission>(); }
    PbrMaterial& set_transmission(std::shared_ptr<Transmission> lobe) {
        return set_lobe(Transmission::kind, std::move(lobe));
    }
    std::shared_ptr<Volume> get_volume() const { return get_lobe<Volume>(); }
    PbrMaterial& set_volume(std::shared_ptr<Volume> lobe) { return set_lobe(Volume::kind, std::move(lobe)); }
    std::shared_ptr<Iridescence> get_iridescence() const { return get_lobe<Iridescence>(); }
    PbrMaterial& set_iridescence(std::shared_ptr<Iridescence> lobe) {
        return set_lobe(Iridescence::kind, std::move(lobe));
    }
    std::shared_ptr<Anisotropy> get_anisotropy() const { return get_lobe<Anisotropy>(); }
    PbrMaterial& set_anisotropy(std::shared_ptr<Anisotropy> lobe) {
        return set_lobe(Anisotropy::kind, std::move(lobe));
    }
    std::shared_ptr<DiffuseTransmission> get_diffuse_transmission() const {
        return get_lobe<DiffuseTransmission>();
    }
    PbrMaterial& set_diffuse_transmission(std::shared_ptr<DiffuseTransmission> lobe) {
        return set_lobe(DiffuseTransmission::kind, std::move(lobe));
    }

    /// Nits.
    glm::vec3 get_emission() const { return get_emissive() * get_emissive_strength(); }
    float get_emission_luminance() const;
    /// Scales `color` to a luminance of 1 and makes `nits` the strength. Black emits nothing.
    PbrMaterial& set_emission_luminance(const glm::vec3& color, float nits);
    /// A dielectric's reflectance head on, as the shader has it.
    glm::vec3 get_f0_dielectric() const;

    /// Takes the other's name and values, with copies of its lobes.
    PbrMaterial& assign(const PbrMaterial& other);
    /// Whether everything but the name is equal.
    bool compare_values(const PbrMaterial& other) const;
    std::shared_ptr<PbrMaterial> clone() const { return create(*this); }

    /// One line, with what differs from the defaults.
    std::string output() const;
    /// Every parameter, a line each.
    std::string write() const;

    /// For renderers: the last edit that specialises the shader, and the last of any kind, in a lobe too.
    Stamp get_structure_stamp() const { return structure_stamp_; }
    Stamp get_deep_stamp() const;

private:
    explicit PbrMaterial(std::string name) : FactorSet(factor_table()), name_(std::move(name)) {}

    PbrMaterial& set(std::string_view name, const glm::vec4& value) {
        set_factor(name, value);
        return *this;
    }

    template <class T> PbrMaterial& restructure(T& member, T value) {
        if (member != value) {
            member = std::move(value);
            touch();
            structure_stamp_ = get_stamp();
        }
        return *this;
    }

    std::vector<std::string> list_parameters(bool changed_only) const;

    std::string name_;
    AlphaMode alpha_mode_ = AlphaMode::OPAQUE;
    bool double_sided_ = false;
    ShadingModel shading_model_ = ShadingModel::STANDARD;
    std::array<std::shared_ptr<Lobe>, enum_count<LobeKind>> lobes_;
    Stamp structure_stamp_ = 0;
};

} // namespace burnish
