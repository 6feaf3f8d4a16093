#include "plan/method.hpp"

#include <burnish/core/detail/require.hpp>
#include <burnish/shading/detail/deferred_shaders.hpp>
#include <burnish/shading/detail/fragment_records.hpp>

#include <fmt/format.h>

namespace burnish {
namespace {

// On llvmpipe, forward drawing wastes most of a block's lanes on a triangle of fewer pixels than this...
constexpr std::uint64_t max_deferred_pixels_per_triangle = 128;
// ...and MSAA costs more than four times the pixels below this, for a surface without maps.
constexpr std::uint64_t max_supersampled_pixels_per_triangle = 8;
/// A view with fewer triangles is quick with any method, so it is drawn forward.
constexpr std::uint64_t min_deferred_triangles = 1024;

// A BVH is built on the CPU. Past these sizes, a first frame or a moved node would cost more than rays save.
constexpr std::uint64_t max_traced_triangles = 1U << 18U;
constexpr std::size_t max_traced_instances = 512;

void require_room_for_rays(const FlatScene& scene) {
    if (scene.order.size() > detail::max_fragment_instances) {
        throw std::invalid_argument(fmt::format("the method 'rays' takes up to {} nodes with meshes, not {}",
                                                detail::max_fragment_instances, scene.order.size()));
    }
}

std::string_view why_untraceable(const DrawGroup& group) {
    return !group.key.vertex.faces   ? "points or lines, such as edges"
           : group.is_shell          ? "a shell"
           : has_whole_shader(group) ? "a whole shader"
           : hooks_read_scene(group) ? "an effect that reads the picture behind it"
                                     : "a surface with another depth test";
}

} // namespace

bool MethodChooser::may_supersample() const {
    return profile_.supersamples && options_.quality == Quality::GOOD &&
           std::max(size_.width, size_.height) <= 2048;
}

bool MethodChooser::may_prefer_rays(const FlatScene& scene) const {
    return profile_.prefers_rays && options_.method == Method::AUTO &&
           scene.order.size() <= max_traced_instances;
}

bool MethodChooser::may_use_visibility_buffer(const FlatScene& scene) const {
    return profile_.has_visibility_buffer && scene.order.size() <= detail::max_fragment_instances &&
           scene.triangles <= INT32_MAX && scene.triangles >= min_deferred_triangles &&
           scene.triangles * max_deferred_pixels_per_triangle >= size_.area();
}

ViewContents MethodChooser::survey(const FlatScene& scene, const View& view) {
    const Frustum frustum(view);
    const bool holds_scene = frustum.holds(scene.bounds);
    ViewContents contents;
    counts_.assign(scene.primitives.size(), 0);
    for (const Instance& instance : scene.instances) {
        if (holds_scene ? !instance.bounds.empty() : instance.may_be_visible_in(frustum)) {
            ++counts_[instance.primitive];
        }
    }
    for (Slot slot = 0; slot < counts_.size(); ++slot) {
        if (counts_[slot] == 0) {
            continue;
        }
        const Primitive& primitive = scene.primitives[slot];
        const DrawGroup& group = scene.groups[primitive.group];
        const std::uint64_t triangles = primitive.mesh->triangle_count();
        contents.triangles += counts_[slot] * triangles;
        contents.distinct_triangles += triangles;
        contents.maps = std::max(contents.maps, group.images.size());
        contents.is_deferrable &= scene.is_deferrable || is_deferrable(group);
        contents.may_clip |= detail::may_clip(group.key);
        contents.has_pixel_sizes |= !group.key.vertex.faces || group.key.has_effects();
        contents.is_posed |= needs_posing(group, *primitive.mesh);
        contents.was_updated |= primitive.was_updated;
    }
    return contents;
}

/// A deferred choice. It is supersampled unless some surface is drawn forward, which needs MSAA targets.
MethodChooser::Choice MethodChooser::deferred(Visibility visibility, const ViewContents& contents) const {
    return {{visibility, !contents.is_deferrable, visibility == Visibility::RAYS},
            options_.quality == Quality::GOOD && contents.is_deferrable,
            contents.triangles};
}

MethodChooser::Choice MethodChooser::choose(const FlatScene& scene, const View& view) {
    if (options_.quality == Quality::BEST) {
        return {};
    }
    if (options_.method == Method::RAYS) {
        require_room_for_rays(scene);
        return deferred(Visibility::RAYS, survey(scene, view));
    }
    const bool may_be_dense =
        may_supersample() && scene.triangles * max_supersampled_pixels_per_triangle > size_.area();
    if (!may_be_dense && !may_prefer_rays(scene) && !may_use_visibility_buffer(scene)) {
        return {};
    }
    const ViewContents contents = survey(scene, view);
    const bool is_plain = contents.is_deferrable && !contents.is_posed && !contents.has_pixel_sizes;
    if (is_plain && may_prefer_rays(scene) && !contents.was_updated &&
        contents.distinct_triangles <= max_traced_triangles) {
        return deferred(Visibility::RAYS, contents);
    }
    if (is_plain && may_use_visibility_buffer(scene) && !contents.may_clip &&
        contents.triangles >= min_deferred_triangles &&
        contents.triangles * max_deferred_pixels_per_triangle >= size_.area()) {
        return deferred(Visibility::VISIBILITY_BUFFER, contents);
    }
    return {.method = {},
            .supersampled = may_be_dense && !contents.has_pixel_sizes &&
                            contents.triangles * max_supersampled_pixels_per_triangle >
                                size_.area() * (1 + contents.maps)};
}

MethodChooser::Choice MethodChooser::choose_for_lens(const FlatScene& scene) const {
    detail::require(options_.method != Method::RASTER,
                    "the method 'raster' cannot draw through a lens that bends its rays");
    require_room_for_rays(scene);
    if (const auto group = std::ranges::find_if_not(scene.groups, is_traceable);
        group != scene.groups.end()) {
        throw std::invalid_argument(fmt::format("a lens that bends its rays cannot draw {}, which only a "
                                                "rasteriser can: hide that, or use a pinhole",
                                                why_untraceable(*group)));
    }
    Choice choice = deferred(Visibility::RAYS, {.triangles = scene.triangles});
    choice.method.has_lens = true;
    return choice;
}

std::vector<MethodChooser::Choice> MethodChooser::possible_choices(const FlatScene& scene) {
    if (options_.quality == Quality::BEST) {
        return {Choice()};
    }
    std::vector<Choice> choices;
    if (options_.method == Method::RAYS || may_prefer_rays(scene)) {
        choices.push_back(deferred(Visibility::RAYS, {}));
    }
    if (options_.method == Method::RAYS) {
        choices.push_back(deferred(Visibility::RAYS, {.is_deferrable = scene.is_deferrable}));
        return choices;
    }
    if (may_use_visibility_buffer(scene)) {
        choices.push_back(deferred(Visibility::VISIBILITY_BUFFER, {}));
    }
    choices.emplace_back();
    choices.push_back({.method = {}, .supersampled = may_supersample()});
    return choices;
}

} // namespace burnish
