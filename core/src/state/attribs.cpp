#include <burnish/core/attribs.hpp>

#include <burnish/core/detail/require.hpp>

#include <fmt/format.h>
#include <glm/common.hpp>

namespace burnish {
namespace {

template <class Attrib>
PrioritizedAttrib compose_with_auto(const PrioritizedAttrib& ancestor, const PrioritizedAttrib& child) {
    const auto mode = static_cast<const Attrib&>(*child.attrib).get_mode();
    return mode == decltype(mode)::AUTO || ancestor.priority > child.priority ? ancestor : child;
}

} // namespace

PrioritizedAttrib CullFaceAttrib::compose(const PrioritizedAttrib& ancestor,
                                          const PrioritizedAttrib& child) const {
    return compose_with_auto<CullFaceAttrib>(ancestor, child);
}

std::string CullFaceAttrib::output() const { return fmt::format("CullFaceAttrib('{}')", to_string(mode_)); }

PrioritizedAttrib TransparencyAttrib::compose(const PrioritizedAttrib& ancestor,
                                              const PrioritizedAttrib& child) const {
    return compose_with_auto<TransparencyAttrib>(ancestor, child);
}

std::string TransparencyAttrib::output() const {
    return fmt::format("TransparencyAttrib('{}')", to_string(mode_));
}

ColorScaleAttrib::ColorScaleAttrib(const glm::vec4& color)
    : color_(detail::require_within("color", color, 0)) {
    detail::require_within("the colour's alpha", color.a, 0, 1);
}

PrioritizedAttrib ColorScaleAttrib::compose(const PrioritizedAttrib& ancestor,
                                            const PrioritizedAttrib& child) const {
    if (ancestor.priority > child.priority) {
        return ancestor;
    }
    const glm::vec4 product = static_cast<const ColorScaleAttrib&>(*ancestor.attrib).color_ *
                              static_cast<const ColorScaleAttrib&>(*child.attrib).color_;
    return {create(glm::min(product, detail::unbounded)), child.priority};
}

std::string ColorScaleAttrib::output() const {
    return fmt::format("ColorScaleAttrib(({}, {}, {}, {}))", color_.r, color_.g, color_.b, color_.a);
}

std::string DepthTestAttrib::output() const {
    return fmt::format("DepthTestAttrib('{}', write={})", to_string(comparison_), write_ ? "True" : "False");
}

} // namespace burnish
