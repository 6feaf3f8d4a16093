#include "scene/draw_list.hpp"

#include <algorithm>

namespace burnish {
namespace {

DrawPhase phase_of(const DrawGroup& group) {
    return is_layered(group)            ? DrawPhase::LAYERED
           : group.key.is_see_through() ? DrawPhase::OVERLAY
                                        : DrawPhase::OPAQUE;
}

class Culler {
public:
    Culler(const FlatScene& scene, DrawOrder& order, const CullViews& views, DrawList& list)
        : scene_(scene), order_(order), views_(views), list_(list) {}

    void list_unblended() {
        const std::vector<Direction> directions = views_by_direction();
        std::uint32_t begin = 0;
        for (const std::uint32_t end : order_.section_ends()) {
            const DrawGroup& group =
                scene_.groups[scene_.primitives[directions[0].sorted->runs[begin].primitive].group];
            for (const Direction& direction : directions) {
                for (const DrawOrder::Run& run :
                     std::span(direction.sorted->runs).subspan(begin, end - begin)) {
                    list_run(run, direction, phase_of(group), group.cull);
                }
            }
            begin = end;
        }
    }

    void list_blended(std::uint32_t view) {
        for (const Slot slot : order_.blended_for(scene_, views_.views[view])) {
            const Instance& instance = scene_.instances[slot];
            const DrawGroup& group = scene_.group_of(instance);
            append(instance, phase_of(group), group.cull, view);
        }
    }

private:
    struct ViewFrustum {
        std::uint32_t view;
        Frustum frustum;
        bool holds_scene;
    };
    /// Views that share an order, and so can share their commands.
    struct Direction {
        const DrawOrder::Sorted* sorted;
        std::vector<ViewFrustum> views;
    };

    std::vector<Direction> views_by_direction() const {
        std::vector<Direction> directions;
        for (std::uint32_t view = 0; view < views_.views.size(); ++view) {
            const DrawOrder::Sorted* sorted = &order_.sorted_for(scene_, views_.views[view]);
            auto direction = std::ranges::find(directions, sorted, &Direction::sorted);
            if (direction == directions.end()) {
                direction = directions.insert(direction, {sorted, {}});
            }
            const Frustum frustum(views_.views[view]);
            direction->views.push_back({view, frustum, frustum.holds(scene_.bounds)});
        }
        return directions;
    }

    void list_run(const DrawOrder::Run& run, const Direction& direction, DrawPhase phase, CullMode cull) {
        for (const auto& [view, frustum, holds_scene] : direction.views) {
            for (const Slot slot :
                 std::span(direction.sorted->instances).subspan(run.begin, run.end - run.begin)) {
                const Instance& instance = scene_.instances[slot];
                if (holds_scene ? !instance.bounds.empty() : instance.may_be_visible_in(frustum)) {
                    append(instance, phase, cull, view);
                }
            }
        }
    }

    /// Adds an instance to the list, by extending the last draw command where it can.
    void append(const Instance& instance, DrawPhase phase, CullMode cull, std::uint32_t view) {
        if (views_.casters_only && !instance.casts_shadow) {
            return;
        }
        std::vector<DrawCommand>& commands = list_.commands;
        if (commands.empty() || commands.back().primitive != instance.primitive ||
            commands.back().mirrored != instance.mirrored || commands.back().cull != cull) {
            commands.push_back({instance.primitive, static_cast<std::uint32_t>(list_.instances.size()), 0,
                                phase, cull, instance.mirrored});
        }
        ++commands.back().instance_count;
        list_.instances.emplace_back(instance.row, views_.first_view + view);
    }

    const FlatScene& scene_;
    DrawOrder& order_;
    const CullViews& views_;
    DrawList& list_;
};

} // namespace

void cull(const FlatScene& scene, DrawOrder& order, const CullViews& views, DrawList& list) {
    order.update(scene);
    list.commands.clear();
    list.instances.clear();
    Culler culler(scene, order, views, list);
    culler.list_unblended();
    for (std::uint32_t view = 0; view < views.views.size() && scene.blends; ++view) {
        culler.list_blended(view);
    }
}

DrawList interleave(const FlatScene& scene, std::span<const DrawList> lists) {
    const auto state_of = [&](const DrawCommand& command) {
        return std::tuple(scene.primitives[command.primitive].group, command.cull, command.mirrored);
    };
    DrawList joined;
    std::vector<std::span<const DrawCommand>> rests;
    std::vector<std::uint32_t> first_instances;
    for (const DrawList& list : lists) {
        rests.emplace_back(list.commands);
        first_instances.push_back(static_cast<std::uint32_t>(joined.instances.size()));
        joined.instances.insert(joined.instances.end(), list.instances.begin(), list.instances.end());
    }
    for (std::size_t leader = 0; leader < rests.size(); ++leader) {
        while (!rests[leader].empty()) {
            const auto state = state_of(rests[leader].front());
            for (std::size_t i = leader; i < rests.size(); ++i) {
                for (auto& rest = rests[i]; !rest.empty() && state_of(rest.front()) == state;
                     rest = rest.subspan(1)) {
                    joined.commands.emplace_back(rest.front()).first_instance += first_instances[i];
                }
            }
        }
    }
    return joined;
}

} // namespace burnish
