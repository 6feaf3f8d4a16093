#include <burnish/shading/lobes.hpp>

#include <burnish/core/detail/require.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

namespace burnish {
namespace {

struct LobeClass {
    std::string_view name;
    std::vector<Factor> factors;
    std::shared_ptr<Lobe> (*create)();
};

template <class Class> std::shared_ptr<Lobe> create_as_lobe() { return Class::create(); }

const LobeClass& class_of(LobeKind kind) {
    static const std::array<LobeClass, enum_count<LobeKind>> classes{{
        {"SpecularGlossiness",
         {{"specular", 3, glm::vec4(1), 0, 1, "The reflectance head on. It multiplies the map's RGB."},
          {"glossiness", 1, glm::vec4(1), 0, 1, "One minus the roughness. It multiplies the map's A."}},
         create_as_lobe<SpecularGlossiness>},
        {"Clearcoat",
         {{"factor", 1, glm::vec4(0), 0, 1, "How much of it there is."},
          {"roughness", 1, glm::vec4(0), 0, 1, "Perceptual roughness."},
          {"normal_scale", 1, glm::vec4(1), -detail::unbounded, detail::unbounded,
           "Scales its own normal map's X and Y."}},
         create_as_lobe<Clearcoat>},
        {"Sheen",
         {{"color", 3, glm::vec4(0), 0, 1, "Black turns it off."},
          {"roughness", 1, glm::vec4(0), 0, 1, "How far the fibres lean. The shader raises it to 0.1."}},
         create_as_lobe<Sheen>},
        {"Transmission",
         {{"factor", 1, glm::vec4(0), 0, 1, "The share of the diffuse light that goes through instead."}},
         create_as_lobe<Transmission>},
        {"Volume",
         {{"attenuation_color", 3, glm::vec4(1), 0, 1,
           "What white light has become after attenuation_distance."},
          {"attenuation_distance", 1, glm::vec4(detail::unbounded), 1e-20f, detail::unbounded,
           "Metres. By default the largest float, for no absorption."},
          {"thickness", 1, glm::vec4(0), 0, detail::unbounded, "In the mesh's own units. 0 means thin."},
          {"dispersion", 1, glm::vec4(0), 0, detail::unbounded, "20 over the Abbe number."}},
         create_as_lobe<Volume>},
        {"Iridescence",
         {{"factor", 1, glm::vec4(0), 0, 1, "How much of it there is."},
          {"ior", 1, glm::vec4(1.3f), 1, detail::unbounded, "The film's index of refraction."},
          {"thickness_minimum", 1, glm::vec4(100), 0, detail::unbounded, "Nanometres, where the map is 0."},
          {"thickness_maximum", 1, glm::vec4(400), 0, detail::unbounded,
           "Nanometres, where the map is 1 or absent."}},
         create_as_lobe<Iridescence>},
        {"Anisotropy",
         {{"strength", 1, glm::vec4(0), 0, 1, "How far the roughness rises along the direction."},
          {"rotation", 1, glm::vec4(0), -detail::unbounded, detail::unbounded,
           "Degrees, anticlockwise from the tangent."}},
         create_as_lobe<Anisotropy>},
        {"DiffuseTransmission",
         {{"color", 3, glm::vec4(1), 0, 1, "Tints what goes through."},
          {"factor", 1, glm::vec4(0), 0, 1, "The share of the diffuse light that goes through instead."}},
         create_as_lobe<DiffuseTransmission>},
    }};
    return classes.at(index_of(kind));
}

} // namespace

std::span<const Factor> factors_of(LobeKind kind) { return class_of(kind).factors; }

std::shared_ptr<Lobe> Lobe::create(LobeKind kind) { return class_of(kind).create(); }

std::shared_ptr<Lobe> Lobe::clone() const {
    std::shared_ptr<Lobe> copy = create(kind_);
    copy->copy_factors(*this);
    return copy;
}

std::string Lobe::output() const {
    return fmt::format("{}({})", class_of(kind_).name, fmt::join(list_factors(false), ", "));
}

} // namespace burnish
