#include <burnish/shading/pbr_material.hpp>

#include <burnish/core/color.hpp>
#include <burnish/core/detail/require.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace burnish {

using detail::unbounded;

// In an order that packs into few uniform rows.
std::span<const Factor> PbrMaterial::factor_table() {
    static const std::array table{
        Factor{"base_color", 4, glm::vec4(1), 0, 1, "Multiplies the base colour map and the vertex colour."},
        Factor{"metallic", 1, glm::vec4(0), 0, 1, "From dielectric to metal. It multiplies the map's B."},
        Factor{"roughness", 1, glm::vec4(0.5f), 0, 1, "Perceptual roughness. It multiplies the map's G."},
        Factor{"ior", 1, glm::vec4(1.5f), 1, unbounded,
               "The index of refraction: 1 or more, or glTF's special 0.", true},
        Factor{"normal_scale", 1, glm::vec4(1), -unbounded, unbounded, "Scales the normal map's X and Y."},
        Factor{"specular_color", 3, glm::vec4(1), 0, unbounded, "Tints a dielectric's reflection head on."},
        Factor{"specular_factor", 1, glm::vec4(1), 0, 1,
               "Scales a dielectric's reflection. 0 leaves pure diffuse."},
        Factor{"emissive", 3, glm::vec4(0), 0, unbounded, "Times emissive_strength, the emission in nits."},
        Factor{"emissive_strength", 1, glm::vec4(1), 0, unbounded, "Times emissive, the emission in nits."},
        Factor{"occlusion_strength", 1, glm::vec4(1), 0, 1, "How much of the occlusion map applies."},
        Factor{"alpha_cutoff", 1, glm::vec4(0.5f), 0, unbounded, "In mask mode, a lower alpha is not drawn."},
    };
    return table;
}

std::shared_ptr<PbrMaterial> PbrMaterial::create(std::string name) {
    return std::shared_ptr<PbrMaterial>(new PbrMaterial(std::move(name)));
}

std::shared_ptr<PbrMaterial> PbrMaterial::create(const PbrMaterial& other) {
    std::shared_ptr<PbrMaterial> copy = create();
    copy->assign(other);
    return copy;
}

std::shared_ptr<PbrMaterial> PbrMaterial::from_material(const Material& classic) {
    // Blinn-Phong's exponent matches alpha = sqrt(2 / (exponent + 2)) (Walter et al., 2007, section 5.2).
    const float from_shininess =
        std::pow(2 / (detail::require_within("shininess", classic.shininess, 0) + 2), 0.25f);
    std::shared_ptr<PbrMaterial> material = create(classic.name);
    material->set_base_color(classic.base_color.value_or(classic.diffuse.value_or(glm::vec4(1))))
        .set_metallic(classic.metallic)
        .set_roughness(classic.roughness.value_or(from_shininess))
        .set_emissive(classic.emission);
    if (detail::require_finite("refractive_index", classic.refractive_index) > 1) {
        material->set_ior(classic.refractive_index);
    }
    return material;
}

PbrMaterial& PbrMaterial::set_name(std::string name) {
    name_ = std::move(name);
    return *this;
}

PbrMaterial& PbrMaterial::set_lobe(LobeKind kind, std::shared_ptr<Lobe> lobe) {
    detail::require(!lobe || lobe->get_kind() == kind, "the lobe is of another kind");
    return restructure(lobes_.at(index_of(kind)), std::move(lobe));
}

float PbrMaterial::get_emission_luminance() const { return luminance(get_emission()); }

PbrMaterial& PbrMaterial::set_emission_luminance(const glm::vec3& color, float nits) {
    const float brightness = luminance(detail::require_within("color", color, 0));
    detail::require_within("nits", nits, 0);
    return set_emissive(brightness > 0 ? color / brightness : glm::vec3(0)).set_emissive_strength(nits);
}

glm::vec3 PbrMaterial::get_f0_dielectric() const {
    const float amplitude = (get_ior() - 1) / (get_ior() + 1);
    return glm::min(amplitude * amplitude * get_specular_color(), 1.0f) * get_specular_factor();
}

PbrMaterial& PbrMaterial::assign(const PbrMaterial& other) {
    if (&other == this) {
        return *this;
    }
    copy_factors(other);
    copy_extras(other);
    for (const LobeKind kind : enumerators<LobeKind>()) {
        set_lobe(kind, other.get_lobe(kind) ? other.get_lobe(kind)->clone() : nullptr);
    }
    return set_name(other.name_)
        .set_alpha_mode(other.alpha_mode_)
        .set_double_sided(other.double_sided_)
        .set_shading_model(other.shading_model_);
}

bool PbrMaterial::compare_values(const PbrMaterial& other) const {
    const auto same_lobe = [](const std::shared_ptr<Lobe>& a, const std::shared_ptr<Lobe>& b) {
        return a && b ? std::ranges::equal(a->get_factor_values(), b->get_factor_values()) : a == b;
    };
    return alpha_mode_ == other.alpha_mode_ && double_sided_ == other.double_sided_ &&
           shading_model_ == other.shading_model_ &&
           std::ranges::equal(get_factor_values(), other.get_factor_values()) &&
           std::ranges::equal(lobes_, other.lobes_, same_lobe);
}

Stamp PbrMaterial::get_deep_stamp() const {
    Stamp latest = get_stamp();
    for (const std::shared_ptr<Lobe>& lobe : lobes_) {
        latest = lobe ? std::max(latest, lobe->get_stamp()) : latest;
    }
    return latest;
}

std::vector<std::string> PbrMaterial::list_parameters(bool changed_only) const {
    std::vector<std::string> list = list_factors(changed_only);
    if (!changed_only || alpha_mode_ != AlphaMode::OPAQUE) {
        list.push_back(fmt::format("alpha_mode='{}'", to_string(alpha_mode_)));
    }
    if (!changed_only || double_sided_) {
        list.push_back(fmt::format("double_sided={}", double_sided_ ? "True" : "False"));
    }
    if (!changed_only || shading_model_ != ShadingModel::STANDARD) {
        list.push_back(fmt::format("shading_model='{}'", to_string(shading_model_)));
    }
    for (const std::shared_ptr<Lobe>& lobe : lobes_) {
        if (lobe) {
            list.push_back(fmt::format("{}={}", to_string(lobe->get_kind()), lobe->output()));
        }
    }
    return list;
}

std::string PbrMaterial::output() const {
    std::vector<std::string> list = list_parameters(true);
    list.insert(list.begin(), fmt::format("{:?}", name_));
    return fmt::format("PbrMaterial({})", fmt::join(list, ", "));
}

std::string PbrMaterial::write() const {
    return fmt::format("PbrMaterial {:?}\n  {}", name_, fmt::join(list_parameters(false), "\n  "));
}

} // namespace burnish
