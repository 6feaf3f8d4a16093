#include <burnish/shading/lobes.hpp>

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
