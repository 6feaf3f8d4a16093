#include "scene/draw_order.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>

namespace burnish {
namespace {

/// Solid surfaces come first, so that they hide as much as they can of those that may discard. Edges keep
/// some AOVs of the faces below them. Overlays do not keep to the usual depth rule, and so depend on what is
/// there already.
enum class RenderQueue : std::uint8_t { SOLID, MASKED, EDGES, OVERLAY, REFRACTIVE };

RenderQueue queue_of(const DrawGroup& group) {
    if (is_refractive(group)) {
        return RenderQueue::REFRACTIVE;
    }
    if (!is_depth_tested(group) || !group.writes_depth) {
        return RenderQueue::OVERLAY;
    }
    if (group.key.stroke == Stroke::EDGE) {
        return RenderQueue::EDGES;
    }
    const bool discards =
        group.key.alpha_mode == AlphaMode::MASK || group.key.transparency == TransparencyMode::DITHER;
    return discards ? RenderQueue::MASKED : RenderQueue::SOLID;
}

} // namespace

void DrawOrder::update(const FlatScene& scene) {
    if (std::exchange(instances_version_, scene.instances_version) != scene.instances_version) {
        by_direction_.clear();
    }
    if (std::exchange(grouping_version_, 0) != scene.grouping_version) {
        regroup(scene);
        sort_runs(scene);
    }
    grouping_version_ = scene.grouping_version;
}

/// A counting sort of the instances into runs, which are numbered as a walk meets them.
void DrawOrder::regroup(const FlatScene& scene) {
    std::vector<std::uint32_t> run_of(2 * scene.primitives.size(), no_slot);
    const auto run_for = [&](const Instance& instance) -> std::uint32_t& {
        return run_of[2 * instance.primitive + (instance.mirrored ? 1 : 0)];
    };
    runs_.clear();
    blended_.clear();
    for (const Slot slot : scene.order) {
        const Instance& instance = scene.instances[slot];
        std::uint32_t& run = run_for(instance);
        if (run == no_slot && is_blended(scene.group_of(instance).key.transparency)) {
            blended_.push_back(slot);
            continue;
        }
        if (run == no_slot) {
            run = static_cast<std::uint32_t>(runs_.size());
            runs_.push_back({instance.primitive, instance.mirrored});
        }
        ++runs_[run].end;
    }
    std::uint32_t total = 0;
    for (Run& run : runs_) {
        run.begin = total;
        total += std::exchange(run.end, total);
    }
    unblended_.resize(total);
    for (const Slot slot : scene.order) {
        if (const std::uint32_t run = run_for(scene.instances[slot]); run != no_slot) {
            unblended_[runs_[run].end++] = slot;
        }
    }
}

/// Sorts by queue, program, draw group and handedness. Overlays keep the scene graph's order, since their
/// order shows in the picture.
void DrawOrder::sort_runs(const FlatScene& scene) {
    using Rank = std::tuple<RenderQueue, std::size_t, std::size_t, bool>;
    std::unordered_map<SurfaceKey, std::size_t, HashBytes> program_ranks;
    std::vector<std::optional<Rank>> group_ranks(scene.groups.size());
    std::vector<std::pair<Rank, Run>> ranked;
    for (const Run& run : runs_) {
        const Slot group = scene.primitives[run.primitive].group;
        std::optional<Rank>& rank = group_ranks[group];
        if (!rank) {
            const std::size_t program =
                program_ranks.try_emplace(scene.groups[group].key, ranked.size()).first->second;
            rank = {queue_of(scene.groups[group]), program, ranked.size(), false};
        }
        const auto [queue, program, first, unused] = *rank;
        ranked.emplace_back(queue >= RenderQueue::OVERLAY ? Rank(queue, ranked.size(), 0, false)
                                                          : Rank(queue, program, first, run.mirrored),
                            run);
    }
    std::ranges::stable_sort(ranked, {}, &std::pair<Rank, Run>::first);
    section_ends_.clear();
    for (std::uint32_t i = 0; i < ranked.size(); ++i) {
        runs_[i] = ranked[i].second;
        if (i + 1 == ranked.size() || ranked[i + 1].first != ranked[i].first) {
            section_ends_.push_back(i + 1);
        }
    }
}

const DrawOrder::Sorted& DrawOrder::sorted_for(const FlatScene& scene, const View& view) {
    const glm::vec3 size = glm::abs(view.back);
    const glm::vec3 forward = glm::round(-view.back / std::max({size.x, size.y, size.z}));
    const auto code = static_cast<int>(9 * forward.x + 3 * forward.y + forward.z);
    if (const auto known = by_direction_.find(code); known != by_direction_.end()) {
        return known->second;
    }
    const auto distance_of = [&](Slot slot) {
        return glm::dot(scene.instances[slot].bounds.center(), forward);
    };
    Sorted sorted{unblended_, {}};
    for (const Run& run : runs_) {
        sorter_.sort(std::span(sorted.instances).subspan(run.begin, run.end - run.begin), distance_of);
    }
    std::vector<std::uint32_t> runs(runs_.size());
    std::iota(runs.begin(), runs.end(), 0U);
    std::uint32_t begin = 0;
    for (const std::uint32_t end : section_ends_) {
        sorter_.sort(std::span(runs).subspan(begin, end - begin),
                     [&](std::uint32_t run) { return distance_of(sorted.instances[runs_[run].begin]); });
        begin = end;
    }
    std::ranges::transform(runs, std::back_inserter(sorted.runs),
                           [&](std::uint32_t run) { return runs_[run]; });
    return by_direction_[code] = std::move(sorted);
}

std::vector<Slot> DrawOrder::blended_for(const FlatScene& scene, const View& view) {
    const Frustum frustum(view);
    std::vector<Slot> visible;
    std::ranges::copy_if(blended_, std::back_inserter(visible),
                         [&](Slot slot) { return scene.instances[slot].may_be_visible_in(frustum); });
    sorter_.sort(visible,
                 [&](Slot slot) { return glm::dot(scene.instances[slot].bounds.center(), view.back); });
    std::ranges::stable_partition(visible, [&](Slot slot) {
        return scene.group_of(scene.instances[slot]).depth_test != DepthTest::ALWAYS;
    });
    return visible;
}

} // namespace burnish
