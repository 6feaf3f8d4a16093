#pragma once

#include "plan/batching.hpp"
#include "worlds/world_values.hpp"

#include <burnish/shading/detail/world_records.hpp>

namespace burnish {

using Cameras = std::span<const std::shared_ptr<const Camera>>;

/// The plan for drawing many worlds as stacks of scenes. It is plain data, with no way back to the scene.
struct StackPlan {
    ViewBatch batch; ///< It has the views of as many worlds as one stack holds.
    std::vector<detail::ListedNodeRecord> nodes{};
    std::vector<detail::FollowerRecord> followers{};
    std::vector<detail::CameraRecord> cameras{};
};

/// `scene` was extracted with the neutral overrides. It gives nothing for worlds that must be drawn one by
/// one.
std::optional<StackPlan> plan_stacks(const Worlds& worlds, Cameras cameras, const FlatScene& scene,
                                     SceneResources& resources, Size size, const RenderOptions& options,
                                     const DeviceProfile& profile);

} // namespace burnish
