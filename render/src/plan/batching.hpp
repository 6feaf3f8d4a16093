#pragma once

#include "plan/method.hpp"

#include <burnish/render/renderer.hpp>

namespace burnish {

/// One view that a caller wants.
struct ViewRequest {
    const Node* root;
    const Surroundings* surroundings;
    const Lens* lens;
    glm::dmat4 pose;                     ///< The camera's world matrix.
    std::optional<float> sky_rotation{}; ///< Degrees. With `sky_intensity`, it overrides the environment's.
    std::optional<float> sky_intensity{};
};

/// A request whose scene has been extracted.
struct ExtractedView {
    const ViewRequest* request;
    const FlatScene* scene;
    SceneResources* resources;
};

/// The memory budget that the shadow maps of all of a renderer's scenes share.
inline constexpr std::size_t shadow_budget_bytes = std::size_t{512} << 20U;

/// Every device has targets of 16,384 a side, and few have the memory for them.
inline bool needs_tiles(Size size) {
    return std::max(size.width, size.height) > 16384 || size.area() > std::size_t{1} << 24U;
}

/// The most rows that a stack of scenes may have.
inline constexpr std::size_t max_stack_rows = std::size_t{1} << 22U;

/// The number of views in each batch, when `views` views are split evenly within the device's limits.
int views_per_batch(std::size_t views, Size size, Quality quality, const DeviceProfile& profile);

/// Gives the view its lens's number among `lenses`, and adds it there if it is new. False if there is no room
/// for it.
bool add_lens(std::vector<detail::LensMapping>& lenses, const Lens& lens, View& view);

/// A batch of one view, which has one layer and is drawn forward.
ViewBatch make_batch(const ExtractedView& view, const Bounds& depth_range, Size size,
                     const RenderOptions& options, const DeviceProfile& profile);

/// Splits the views, in their order, into batches that the device can draw at once.
std::vector<ViewBatch> make_batches(std::span<const ExtractedView> views, Size size,
                                    const RenderOptions& options, const DeviceProfile& profile);

} // namespace burnish
