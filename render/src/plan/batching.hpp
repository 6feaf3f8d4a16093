#pragma once

#include "plan/device_profile.hpp"
#include "plan/view_batch.hpp"

#include <burnish/render/renderer.hpp>

namespace burnish {

/// One view that a caller wants.
struct ViewRequest {
    const Node* root;
    const Surroundings* surroundings;
    const Lens* lens;
    glm::mat4 pose; ///< The camera's world matrix.
};

/// A request whose scene has been extracted.
struct ExtractedView {
    const ViewRequest* request;
    const FlatScene* scene;
    SceneResources* resources;
};

/// What the shadow maps of all of a renderer's scenes may take together.
inline constexpr std::size_t shadow_budget_bytes = std::size_t{512} << 20U;

/// Every device has targets of 16,384 a side, and few have the memory for them.
inline bool needs_tiles(Size size) {
    return std::max(size.width, size.height) > 16384 || size.area() > std::size_t{1} << 24U;
}

/// Whether some views with these options may be supersampled.
bool may_supersample(Size size, Quality quality, const DeviceProfile& profile);

/// Splits the views, in their order, into batches that the device can draw at once.
std::vector<ViewBatch> make_batches(std::span<const ExtractedView> views, Size size,
                                    const RenderOptions& options, const DeviceProfile& profile);

} // namespace burnish
