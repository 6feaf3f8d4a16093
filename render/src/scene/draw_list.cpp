#include "scene/draw_list.hpp"

#include <algorithm>
#include <numeric>

namespace burnish {
namespace {

/// Solid surfaces come first, so that they hide as much as they can of those that may discard. Those that
/// do not keep to the usual depth rule come last, but for glass, since they depend on what is there.
constexpr std::size_t layer_count = 4;
std::size_t layer_of(const DrawGroup& group) {
    if (is_refractive(group)) {
        return 3;
    }
    const bool nearer_wins = group.depth_test == DepthTest::LESS_EQUAL || group.depth_test == DepthTest::LESS;
    if (!nearer_wins || !group.writes_depth) {
        return 2;
    }
    return group.key.alpha_mode == AlphaMode::MASK || group.key.transparency == TransparencyMode::DITHER ? 1
                                                                                                         : 0;
}

} // namespace

void DrawList::update(const FlatScene& scene, std::span<const View> views, std::uint32_t first_view) {
    const bool same_scene = version_ == scene.drawables_version;
    if (same_scene && first_view == first_view_ &&
        std::ranges::equal(std::as_bytes(views), std::as_bytes(std::span(views_)))) {
        return;
    }
    if (!same_scene) {
        orders_.clear();
    }
    if (std::exchange(grouping_version_, 0) != scene.grouping_version) {
        regroup(scene);
    }
    grouping_version_ = scene.grouping_version;
    version_ = 0; // Until the list is whole.
    views_.assign(views.begin(), views.end());
    first_view_ = first_view;

    opaque_.clear();
    blended_.clear();
    listed_.clear();
    list_opaque(scene);
    for (std::uint32_t view = 0; view < views.size() && !blended_drawables_.empty(); ++view) {
        list_blended(scene, view);
    }

    constexpr std::size_t block = 256;
    for (std::size_t first = 0; first < listed_.size(); first += block) {
        instances_.write(first, std::span(listed_).subspan(first, std::min(block, listed_.size() - first)));
    }
    version_ = scene.drawables_version;
}

/// A counting sort by layer, group and handedness.
void DrawList::regroup(const FlatScene& scene) {
    const auto blends = [&](const Instance& drawable) {
        return is_blended(scene.groups[drawable.group].key.transparency);
    };
    const auto run_of = [&](const Instance& drawable) {
        return 2 * (layer_of(scene.groups[drawable.group]) * scene.groups.size() + drawable.group) +
               (drawable.mirrored ? 1 : 0);
    };
    run_ends_.assign(2 * layer_count * scene.groups.size() + 1, 0);
    for (const Instance& drawable : scene.drawables) {
        run_ends_[run_of(drawable) + 1] += blends(drawable) ? 0 : 1;
    }
    std::partial_sum(run_ends_.begin(), run_ends_.end(), run_ends_.begin());

    opaque_drawables_.resize(run_ends_.back());
    blended_drawables_.clear();
    for (std::uint32_t index = 0; index < scene.drawables.size(); ++index) {
        if (const Instance& drawable = scene.drawables[index]; blends(drawable)) {
            blended_drawables_.push_back(index);
        } else {
            opaque_drawables_[run_ends_[run_of(drawable)]++] = index;
        }
    }
    run_ends_.erase(std::ranges::unique(run_ends_).begin(), run_ends_.end());
}

// Drawing the nearest first saves shading. The order follows the closest of 26 directions, and not the view's
// own, so that a camera that moves through a still scene seldom has it sorted or uploaded again.
const std::vector<std::uint32_t>& DrawList::opaque_order(const FlatScene& scene, const View& view) {
    const glm::vec3 size = glm::abs(view.back);
    const glm::ivec3 forward(glm::round(-view.back / std::max({size.x, size.y, size.z})));
    const int code = 9 * forward.x + 3 * forward.y + forward.z;
    if (!orders_.contains(code)) {
        std::vector<std::uint32_t> order = opaque_drawables_;
        std::uint32_t begin = 0;
        for (const std::uint32_t end : run_ends_) {
            sorter_.sort(std::span(order).subspan(begin, end - begin), scene, forward);
            begin = end;
        }
        orders_[code] = std::move(order);
    }
    return orders_[code];
}

void DrawList::list_opaque(const FlatScene& scene) {
    std::vector<std::pair<Frustum, std::span<const std::uint32_t>>> frusta;
    frusta.reserve(views_.size());
    for (const View& view : views_) {
        frusta.emplace_back(Frustum(view), opaque_order(scene, view));
    }

    std::uint32_t begin = 0;
    for (const std::uint32_t end : run_ends_) {
        for (std::uint32_t view = 0; view < frusta.size(); ++view) {
            const auto& [frustum, order] = frusta[view];
            const bool sees_all = frustum.holds(scene.bounds);
            for (const std::uint32_t index : order.subspan(begin, end - begin)) {
                const Instance& drawable = scene.drawables[index];
                if (sees_all ? !drawable.bounds.empty() : frustum.may_see(drawable.bounds)) {
                    append(opaque_, drawable, scene.groups[drawable.group].cull, view);
                }
            }
        }
        begin = end;
    }
}

void DrawList::list_blended(const FlatScene& scene, std::uint32_t view) {
    const Frustum frustum(views_[view]);
    std::vector<std::uint32_t> order;
    std::ranges::copy_if(blended_drawables_, std::back_inserter(order),
                         [&](std::uint32_t index) { return frustum.may_see(scene.drawables[index].bounds); });
    sorter_.sort(order, scene, views_[view].back);
    std::ranges::stable_partition(order, [&](std::uint32_t index) {
        return scene.groups[scene.drawables[index].group].depth_test != DepthTest::ALWAYS;
    });

    for (const std::uint32_t index : order) {
        const Instance& drawable = scene.drawables[index];
        const DrawGroup& group = scene.groups[drawable.group];
        if (group.cull == CullMode::NONE && group.mesh->has_faces() &&
            group.key.transparency == TransparencyMode::ALPHA) {
            append(blended_, drawable, CullMode::FRONT, view);
            append(blended_, drawable, CullMode::BACK, view);
        } else {
            append(blended_, drawable, group.cull, view);
        }
    }
}

/// Lengthens the last draw call where it can.
void DrawList::append(std::vector<Draw>& draws, const Instance& drawable, CullMode cull, std::uint32_t view) {
    if (casters_only_ && !drawable.casts_shadow) {
        return;
    }
    if (draws.empty() || draws.back().group != drawable.group || draws.back().mirrored != drawable.mirrored ||
        draws.back().cull != cull) {
        draws.push_back(
            {drawable.group, drawable.mirrored, cull, static_cast<std::uint32_t>(listed_.size())});
    }
    ++draws.back().instance_count;
    listed_.emplace_back(drawable.row, first_view_ + view);
}

} // namespace burnish
