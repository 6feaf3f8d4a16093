#pragma once

#include "gpu/scene_resources.hpp"
#include "read_back/cuda_sink.hpp"
#include "worlds/stack_plan.hpp"

namespace burnish {

/// Keeps the values of one `Worlds` on the device, and makes stacks of scenes from them there.
class WorldPoser {
public:
    explicit WorldPoser(Resources& resources) : resources_(resources), gl_(resources.gl) {}

    /// Uploads what has changed.
    void upload(const StackPlan& plan, const WorldValues& values, std::size_t entries);

    /// Poses `count` worlds from `first` on into the stack, and points the plan's batch at them.
    void pose(StackPlan& plan, int first, int count);

private:
    template <class Record> struct Table {
        TrackedArray<detail::Row> rows;
        GlBuffer buffer;

        /// Returns whether it has changed.
        bool upload(Gl& gl, std::span<const Record> records);
    };

    void upload_poses(const WorldPoses& poses);
    void upload_looks(const WorldValues& values);

    Resources& resources_;
    Gl& gl_;
    std::optional<WorldValues> uploaded_;
    detail::WorldsUniforms uniforms_;
    GlBuffer uniform_block_;
    GlBuffer uploaded_poses_;
    std::optional<CudaBridge> bridge_; ///< For poses from CUDA's memory on this device.
    const GlBuffer* poses_ = &uploaded_poses_;
    GlBuffer looks_;
    Table<detail::ListedNodeRecord> nodes_;
    Table<detail::FollowerRecord> followers_;
    Table<detail::CameraRecord> cameras_;

    SceneStack stack_;
    std::pair<Version, std::size_t>
        copied_rows_; ///< The scene's grouping and edit count, when the stack got its rows.
    int copied_scenes_ = 0;
};

} // namespace burnish
