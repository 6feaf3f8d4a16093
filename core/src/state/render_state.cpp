#include <burnish/core/render_state.hpp>

#include <burnish/core/detail/require.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace burnish {
namespace {

std::type_index type_of(const PrioritizedAttrib& entry) {
    const RenderAttrib& attrib = *entry.attrib;
    return typeid(attrib);
}

} // namespace

PrioritizedAttrib RenderAttrib::compose(const PrioritizedAttrib& ancestor,
                                        const PrioritizedAttrib& child) const {
    return ancestor.priority > child.priority ? ancestor : child;
}

RenderState RenderState::from(std::vector<PrioritizedAttrib> attribs) {
    RenderState state;
    state.attribs_ = std::make_shared<const std::vector<PrioritizedAttrib>>(std::move(attribs));
    return state;
}

std::span<const PrioritizedAttrib> RenderState::get_attribs() const {
    return attribs_ ? std::span(*attribs_) : std::span<const PrioritizedAttrib>();
}

const PrioritizedAttrib* RenderState::find(std::type_index type) const {
    const std::span<const PrioritizedAttrib> attribs = get_attribs();
    const auto found = std::ranges::find(attribs, type, type_of);
    return found == attribs.end() ? nullptr : &*found;
}

RenderState RenderState::with_attrib(std::shared_ptr<const RenderAttrib> attrib, int priority) const {
    detail::require(attrib != nullptr, "the attribute is missing");
    PrioritizedAttrib entry{std::move(attrib), priority};
    std::vector<PrioritizedAttrib> attribs;
    attribs.reserve(get_attribs().size() + 1);
    std::ranges::remove_copy(get_attribs(), std::back_inserter(attribs), type_of(entry), type_of);
    attribs.push_back(std::move(entry));
    return from(std::move(attribs));
}

RenderState RenderState::without_attrib(std::type_index type) const {
    std::vector<PrioritizedAttrib> attribs;
    std::ranges::remove_copy(get_attribs(), std::back_inserter(attribs), type, type_of);
    return from(std::move(attribs));
}

RenderState RenderState::compose(const RenderState& child) const {
    if (empty() || child.empty()) {
        return empty() ? child : *this;
    }
    std::vector<PrioritizedAttrib> attribs = *attribs_;
    for (const PrioritizedAttrib& own : child.get_attribs()) {
        const auto inherited = std::ranges::find(attribs, type_of(own), type_of);
        if (inherited == attribs.end()) {
            attribs.push_back(own);
        } else {
            *inherited = own.attrib->compose(*inherited, own);
        }
    }
    return from(std::move(attribs));
}

std::string RenderState::output() const {
    std::string list;
    for (const auto& [attrib, priority] : get_attribs()) {
        list += (list.empty() ? "" : ", ") + attrib->output();
        list += priority == 0 ? "" : fmt::format(" at priority {}", priority);
    }
    return fmt::format("RenderState({})", list);
}

} // namespace burnish
