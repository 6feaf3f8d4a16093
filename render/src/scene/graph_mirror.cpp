#include "scene/graph_mirror.hpp"

#include <burnish/core/detail/prefetch.hpp>
#include <burnish/core/shadow_catcher.hpp>
#include <burnish/shading/pbr_material_attrib.hpp>

namespace burnish {
namespace {

Appearance catcher_appearance() {
    static const RenderState blended = [] {
        const std::shared_ptr<PbrMaterial> material = PbrMaterial::create();
        material->set_alpha_mode(AlphaMode::BLEND);
        return with_material({}, material);
    }();
    return Appearance::of(blended);
}

} // namespace

GraphMirror::Parent GraphMirror::parent_of_root(const Node& root, bool has_new_casters) const {
    Parent parent{.has_moved = has_new_origin_, .is_restructured = has_new_casters};
    if (!root.parent_link()) {
        return parent;
    }
    std::optional<std::uint32_t> label;
    for (const Node* above = root.parent_link(); above; above = above->parent_link()) {
        parent.has_moved |= above->get_stamp() > since_;
        parent.is_restructured |= above->get_own_structure_stamp() > since_;
        label = label ? label : above->get_label();
    }
    parent.world = detail::world_matrix_of(root.parent_link());
    parent.inherited = {.state = root.parent_link()->get_net_state(), .label = label.value_or(0)};
    return parent;
}

void GraphMirror::sync(const Node& root, const Node* casters, Stamp since) {
    since_ = since;
    if (root_ == no_slot) {
        root_ = add_record(root, no_slot);
    }
    const std::uint64_t serial = casters ? casters->get_serial() : 0;
    const bool has_new_casters = std::exchange(casters_serial_, serial) != serial;
    visit(root_, parent_of_root(root, has_new_casters));
    while (!path_.empty()) {
        Parent& parent = path_.back();
        const std::vector<Slot>& children = records_[parent.record].children;
        if (parent.next_child == children.size()) {
            path_.pop_back();
            continue;
        }
        detail::prefetch(
            *records_[children[std::min(parent.next_child + detail::prefetch_distance, children.size() - 1)]]
                 .node);
        visit(children[parent.next_child++], parent);
    }
    has_new_origin_ = false;
}

void GraphMirror::set_origin(const glm::dvec3& origin) {
    has_new_origin_ |= std::exchange(origin_, origin) != origin;
}

void GraphMirror::set_overrides(Overrides overrides) {
    const std::vector<NodeOverride> old = std::exchange(overrides_, std::move(overrides)).nodes;
    if (old == overrides_.nodes) {
        return;
    }
    for (Slot index = 0; index < records_.size(); ++index) {
        if (const Leader number = records_[index].number;
            number != no_leader && old[number] != overrides_.nodes[number]) {
            mark_restructured(index);
        }
    }
}

const NodeOverride& GraphMirror::override_of(const Record& record) const {
    static constexpr NodeOverride none;
    return record.number == no_leader ? none : overrides_.nodes[record.number];
}

/// An overriding colour scale takes a priority at which it multiplies what is inherited.
RenderState GraphMirror::state_of(const Record& record, const RenderState& above) const {
    const Node& node = *record.node;
    const std::optional<glm::vec4>& color = override_of(record).color;
    if (!color || dynamic_cast<const Light*>(&node)) {
        return node.inherit(above);
    }
    const RenderState inherited = above.compose(node.get_override());
    const auto priority_in = [](const RenderState& state) {
        const PrioritizedAttrib* entry = state.find(typeid(ColorScaleAttrib));
        return entry ? entry->priority : 0;
    };
    return inherited.compose(node.get_state().with_attrib(
        ColorScaleAttrib::create(*color), std::max(priority_in(inherited), priority_in(node.get_state()))));
}

GraphMirror::Inherited GraphMirror::inherit(const Record& record, const Inherited& above) const {
    const Node& node = *record.node;
    return {state_of(record, above.state), node.get_label().value_or(above.label),
            above.may_cast && (node.get_casts_shadow() || dynamic_cast<const Light*>(&node)),
            above.is_among_casters || casters_serial_ == 0 || casters_serial_ == node.get_serial(),
            record.number == no_leader ? above.leader : record.number};
}

FlatLight GraphMirror::flatten(const PlacedLight& placed) const {
    const Record& record = records_[placed.record];
    FlatLight light{placed.light->get_values(), detail::relative_to(origin_, record.world),
                    placed.light->get_casts_shadow(),
                    overrides_.numbers ? overrides_.leader_of(placed.light) : no_leader,
                    record.number != no_leader};
    light.values.color *= glm::vec3(override_of(record).color.value_or(glm::vec4(1)));
    return light;
}

/// Brings one record up to date, and adds it to the path if its children need a visit.
void GraphMirror::visit(Slot index, const Parent& parent) {
    Record& record = records_[index];
    const Node& node = *record.node;
    const bool is_marked = std::exchange(record.is_restructured, false);
    const bool leads_to_mark = std::exchange(record.is_above_restructured, false);
    const bool is_restructured =
        parent.is_restructured || is_marked || node.get_own_structure_stamp() > since_;
    const bool needs_visit =
        is_restructured ||
        (record.is_visible && (parent.has_moved || leads_to_mark || node.get_subtree_stamp() > since_));
    if (!needs_visit) {
        return;
    }
    if (is_restructured && !override_of(record).visible.value_or(node.get_visible())) {
        clear(index);
        return;
    }

    const bool is_edited = is_restructured || node.get_stamp() > since_;
    bool has_moved = false;
    if (is_edited || parent.has_moved) {
        const std::optional<glm::mat4>& given = override_of(record).world;
        const detail::Affine world =
            given ? detail::Affine(glm::dmat4(*given)) : detail::compose(parent.world, node);
        has_moved = !record.children.empty() && (has_new_origin_ || world != record.world);
        record.world = world;
        moved_.push_back(index);
    }
    const bool holds_restructured = is_restructured || leads_to_mark || node.get_structure_stamp() > since_;
    if (!holds_restructured && record.children.empty()) {
        return;
    }
    Parent self{index, record.world, holds_restructured ? inherit(record, parent.inherited) : Inherited(),
                has_moved, is_restructured};
    if (is_restructured) {
        read_structure(index, self.inherited);
    }
    if (is_edited && holds_restructured) { // Adding or removing a child leaves both these stamps.
        match_children(index);
    }
    path_.push_back(std::move(self));
}

void GraphMirror::read_structure(Slot index, const Inherited& inherited) {
    Record& record = records_[index];
    const Node& node = *record.node;
    if (!std::exchange(record.is_visible, true)) {
        record.is_light = dynamic_cast<const Light*>(&node) != nullptr;
        has_new_lights_ |= record.is_light;
    }
    if (!node.get_mesh()) {
        remove_instances(record);
        return;
    }
    const Appearance appearance =
        typeid(node) == typeid(ShadowCatcher) ? catcher_appearance() : Appearance::of(inherited.state);
    auto& [own, shell, edges] = record.instances;
    instances_.assign(own, {.node = node,
                            .appearance = appearance,
                            .owner = index,
                            .label = inherited.label,
                            .may_cast = inherited.may_cast && inherited.is_among_casters,
                            .leader = inherited.leader});
    if (appearance.shell) {
        instances_.assign(shell, {.node = node,
                                  .appearance = Appearance::of(*appearance.shell),
                                  .owner = index,
                                  .is_shell = true});
    } else {
        instances_.remove(shell);
    }
    if (appearance.render_mode.edges && node.get_mesh()->get_data()->has_faces()) {
        instances_.assign(edges, {.node = node,
                                  .appearance = appearance.of_edges(),
                                  .owner = index,
                                  .label = inherited.label,
                                  .leader = inherited.leader});
    } else {
        instances_.remove(edges);
    }
}

void GraphMirror::remove_instances(Record& record) {
    for (Slot& instance : record.instances) {
        instances_.remove(instance);
    }
}

// A child is only ever added at the end, so those that have stayed come first, in their old order.
void GraphMirror::match_children(Slot index) {
    std::vector<Slot> children = std::exchange(records_[index].children, {});
    std::size_t kept = 0;
    const Node* child = records_[index].node->first_child_link();
    for (const Slot old : children) {
        if (child && records_[old].serial == child->get_serial()) {
            children[kept++] = old;
            child = child->next_sibling_link();
        } else {
            clear(old);
            records_.remove(old);
        }
    }
    children.resize(kept);
    for (; child; child = child->next_sibling_link()) {
        children.push_back(add_record(*child, index));
    }
    records_[index].children = std::move(children);
}

Slot GraphMirror::add_record(const Node& node, Slot parent) {
    const Slot index = records_.add();
    records_[index] = {.node = &node,
                       .serial = node.get_serial(),
                       .children = {},
                       .parent = parent,
                       .number = overrides_.number_of(node)};
    return index;
}

void GraphMirror::clear(Slot index) {
    for (std::vector<Slot> pending{index}; !pending.empty();) {
        const Slot next = pending.back();
        pending.pop_back();
        Record& record = records_[next];
        remove_instances(record);
        has_new_lights_ |= std::exchange(record.is_light, false);
        record.is_visible = false;
        std::ranges::copy(std::exchange(record.children, {}), std::back_inserter(pending));
        if (next != index) {
            records_.remove(next);
        }
    }
}

void GraphMirror::mark_restructured(Slot record) {
    records_[record].is_restructured = true;
    Slot above = records_[record].parent;
    while (above != no_slot && !std::exchange(records_[above].is_above_restructured, true)) {
        above = records_[above].parent;
    }
}

void GraphMirror::update_instances(std::span<const Slot> records) {
    moved_.insert(moved_.end(), records.begin(), records.end());
    for (const Slot index : moved_) {
        const Record& record = records_[index];
        for (const Slot instance : record.instances) {
            if (instance != no_slot) {
                instances_.update_instance(instance, detail::relative_to(origin_, record.world));
            }
        }
    }
    moved_.clear();
}

void GraphMirror::list(std::vector<Slot>& instances, std::vector<PlacedLight>& lights) {
    instances.clear();
    lights.clear();
    for (std::vector<Slot> pending{root_}; !pending.empty();) {
        const Slot index = pending.back();
        const Record& record = records_[index];
        pending.pop_back();
        pending.insert(pending.end(), record.children.rbegin(), record.children.rend());
        for (const Slot instance : record.instances) {
            if (instance != no_slot) {
                instances.push_back(instance);
            }
        }
        if (record.is_light) {
            lights.push_back({static_cast<const Light*>(record.node), index});
        }
    }
    has_new_lights_ = false;
}

} // namespace burnish
