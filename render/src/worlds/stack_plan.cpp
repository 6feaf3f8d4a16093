#include "worlds/stack_plan.hpp"

#include "worlds/world_overrides.hpp"

#include <burnish/core/light.hpp>
#include <burnish/shading/detail/deferred_shaders.hpp>
#include <burnish/shading/detail/fragment_records.hpp>

namespace burnish {
namespace {

/// A stack has one copy of posed geometry, and a skin may follow listed joints.
bool has_shared_geometry(const FlatScene& scene) {
    return std::ranges::none_of(scene.order, [&](Slot slot) {
        const Instance& instance = scene.instances[slot];
        return scene.group_of(instance).key.vertex.skinned ||
               (instance.leader != no_leader && needs_posing(scene, instance));
    });
}

/// The far plane of such a camera is fitted to what it sees, which only the device knows.
bool fits_far_plane(const std::shared_ptr<const Camera>& camera) {
    return camera->get_lens().projection == Projection::ORTHOGRAPHIC && !camera->get_lens().far;
}

/// Nothing if the options ask for a rasteriser that cannot draw a stack.
std::optional<ViewMethod> method_for(const SceneViews& views, const RenderOptions& options,
                                     const DeviceProfile& profile, bool has_lens) {
    if (has_lens) {
        return MethodChooser({}, options, profile).choose_for_lens(*views.scene).method;
    }
    const bool may_rasterize = profile.has_visibility_buffer && views.scene->triangles <= INT32_MAX &&
                               std::ranges::none_of(views.scene->groups, detail::may_clip, &DrawGroup::key);
    if (options.method == Method::RASTER && (!may_rasterize || views.has_shadows())) {
        return std::nullopt;
    }
    return ViewMethod{may_rasterize && options.method != Method::RAYS ? Visibility::VISIBILITY_BUFFER
                                                                      : Visibility::RAYS,
                      false, true};
}

std::vector<detail::ListedNodeRecord> node_records(const WorldList& list, const Overrides& overrides) {
    std::vector<detail::ListedNodeRecord> records;
    records.reserve(list.nodes.size());
    WorldMatrices worlds;
    for (const std::shared_ptr<const Node>& node : list.nodes) {
        records.push_back({kept_scale(*node, worlds.of(*node)), overrides.leader_of(node->parent_link()),
                           dynamic_cast<const Light*>(node.get()) ? 1U : 0U});
    }
    return records;
}

std::vector<detail::FollowerRecord> follower_records(const FlatScene& scene) {
    std::vector<detail::FollowerRecord> records;
    for (const Slot slot : scene.order) {
        if (const Instance& instance = scene.instances[slot]; instance.leader != no_leader) {
            records.push_back({detail::FollowerRecord::INSTANCE, instance.row, instance.leader, 0});
        }
    }
    std::uint32_t row = scene.light_row;
    for (const FlatLight& light : scene.lights) {
        if (light.leader != no_leader) {
            records.push_back({detail::FollowerRecord::LIGHT, row, light.leader, light.is_leader ? 1U : 0U});
        }
        row += detail::row_count_of<detail::LightRecord>;
    }
    return records;
}

} // namespace

std::optional<StackPlan> plan_stacks(const Worlds& worlds, Cameras cameras, const FlatScene& scene,
                                     SceneResources& resources, Size size, const RenderOptions& options,
                                     const DeviceProfile& profile) {
    const auto max_scenes =
        static_cast<int>(max_stack_rows / std::max<std::size_t>(scene.rows.values().size(), 1));
    const WorldPoses* poses = worlds.values()->poses.get();
    if (options.quality == Quality::BEST || options.auto_exposure ||
        std::ranges::any_of(options.outputs, is_flow) || worlds.values()->is_translucent ||
        (poses && poses->flattens) || !scene.is_deferrable || !has_shared_geometry(scene) ||
        std::ranges::any_of(cameras, fits_far_plane) ||
        std::max<std::ptrdiff_t>(std::ssize(cameras), 2) > profile.max_batch_views || max_scenes == 0 ||
        scene.order.size() > detail::max_fragment_instances) {
        return std::nullopt;
    }
    const Overrides overrides = neutral_overrides(*worlds.list(), *worlds.values());
    WorldMatrices matrices = overrides.world_matrices();
    StackPlan plan{{}, node_records(*worlds.list(), overrides), follower_records(scene)};
    std::vector<detail::LensMapping> lenses;
    for (const std::shared_ptr<const Camera>& camera : cameras) {
        // Depth is reversed, so a near plane that the lens leaves open costs no precision: it is 0.1 mm.
        const Bounds depth_range{glm::vec3(-1000), glm::vec3(1000)};
        const ViewRequest request{nullptr, &worlds.get_scene()->get_surroundings(), &camera->get_lens(),
                                  glm::mat4(1)};
        plan.batch = make_batch({&request, &scene, &resources}, depth_range, size, options, profile);
        if (!add_lens(lenses, camera->get_lens(), plan.batch.views.front())) {
            return std::nullopt;
        }
        plan.cameras.push_back(
            {matrices.of(*camera), plan.batch.views.front(), overrides.leader_of(camera.get())});
        rigid_pose(plan.cameras.back().matrix); // It throws for a camera without a direction.
    }
    plan.batch.lenses = lenses;
    const std::optional<ViewMethod> method =
        method_for(plan.batch.scenes.front(), options, profile, !lenses.empty());
    if (!method) {
        return std::nullopt;
    }
    const auto camera_count = static_cast<int>(cameras.size());
    const int views = views_per_batch(cameras.size() * worlds.get_count(), size, options.quality, profile);
    plan.batch.method = *method;
    plan.batch.shape.supersampled = plan.batch.shape.samples > 1;
    plan.batch.views.resize(static_cast<std::size_t>(std::clamp(views / camera_count, 1, max_scenes)) *
                                camera_count,
                            plan.batch.views.front());
    plan.batch.shape.layers =
        std::max(plan.batch.view_count(), 2); // Only the shaders of several views read a stack.
    return plan;
}

} // namespace burnish
