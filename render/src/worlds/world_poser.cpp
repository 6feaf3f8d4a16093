#include "worlds/world_poser.hpp"

namespace burnish {
namespace {

void fill(Gl& gl, GlBuffer& buffer, std::span<const std::byte> bytes) {
    if (!buffer || buffer.bytes() < bytes.size()) {
        buffer = GlBuffer(gl, bytes.size());
    }
    buffer.write(0, bytes);
}

bool have_same_looks(const WorldValues& a, const WorldValues& b) {
    return a.colors.data() == b.colors.data() && a.visible.data() == b.visible.data() &&
           a.sky_rotations.data() == b.sky_rotations.data() &&
           a.sky_intensities.data() == b.sky_intensities.data();
}

} // namespace

template <class Record> bool WorldPoser::Table<Record>::upload(Gl& gl, std::span<const Record> records) {
    const std::pair before(rows.edit_count(), rows.values().size());
    rows.assign({reinterpret_cast<const detail::Row*>(records.data()),
                 records.size() * detail::row_count_of<Record>});
    synchronize(gl, rows, buffer);
    return before != std::pair(rows.edit_count(), rows.values().size());
}

void WorldPoser::upload_poses(const WorldPoses& poses) {
    if (poses.on_gpu && gl_.profile.shares_with_cuda && !bridge_) {
        bridge_.emplace(CudaBridge::Direction::TO_OPENGL);
    }
    if (poses.on_gpu && bridge_ && bridge_->context().device() == poses.device) {
        poses_ = &bridge_->fill(gl_, poses.on_gpu.get(), poses.float_count * sizeof(float));
        return;
    }
    const std::vector<float> copied = poses.on_gpu ? poses.to_cpu() : std::vector<float>();
    fill(gl_, uploaded_poses_, std::as_bytes(std::span(poses.on_gpu ? copied : poses.on_cpu)));
    poses_ = &uploaded_poses_;
}

void WorldPoser::upload_looks(const WorldValues& values) {
    std::vector<float> looks;
    const auto append = [&](std::span<const float> floats) {
        looks.insert(looks.end(), floats.begin(), floats.end());
        return floats.empty() ? -1 : static_cast<std::int32_t>(looks.size() - floats.size());
    };
    std::vector<float> turns;
    for (const float degrees : values.sky_rotations) {
        turns.insert(turns.end(), {std::cos(glm::radians(degrees)), std::sin(glm::radians(degrees))});
    }
    uniforms_.colors =
        append({reinterpret_cast<const float*>(values.colors.data()), 4 * values.colors.size()});
    uniforms_.visible = append(values.visible.span());
    uniforms_.sky_rotations = append(turns);
    uniforms_.sky_intensities = append(values.sky_intensities.span());
    fill(gl_, looks_, std::as_bytes(std::span(looks)));
}

void WorldPoser::upload(const StackPlan& plan, const WorldValues& values, std::size_t entries) {
    const PassTimers::Scope scope(resources_.timers, "upload");
    const std::optional<WorldValues> old = std::exchange(uploaded_, std::nullopt); // Until all is uploaded.
    if (!old || old->poses != values.poses) {
        upload_poses(values.poses ? *values.poses : WorldPoses());
    }
    if (!old || !have_same_looks(*old, values)) {
        upload_looks(values);
    }
    nodes_.upload(gl_, plan.nodes);
    cameras_.upload(gl_, plan.cameras);
    if (followers_.upload(gl_, plan.followers)) {
        copied_scenes_ = 0;
    }
    uniforms_.node_count = static_cast<int>(plan.nodes.size());
    uniforms_.follower_count = static_cast<int>(plan.followers.size());
    uniforms_.camera_count = static_cast<int>(plan.cameras.size());
    uniforms_.matrices = values.poses && values.poses->are_matrices ? 0 : -1;
    uniforms_.positions = values.poses && !values.poses->are_matrices ? 0 : -1;
    uniforms_.rotations = static_cast<int>(3 * entries);
    uploaded_ = values;
}

void WorldPoser::pose(StackPlan& plan, int first, int count) {
    const PassTimers::Scope scope(resources_.timers, "pose_worlds");
    SceneViews& views = plan.batch.scenes.front();
    const FlatScene& scene = *views.scene;
    const std::pair rows(scene.grouping_version, scene.rows.edit_count());
    const bool has_kept_rows = stack_.resize(gl_, scene.rows.values().size(), count);
    if (std::exchange(copied_rows_, rows) != rows || !has_kept_rows) {
        copied_scenes_ = 0;
    }
    uniforms_.first_world = first;
    uniforms_.stride = stack_.stride();
    uniforms_.copies_rows = count > copied_scenes_ ? 1 : 0;
    fill(gl_, uniform_block_, std::as_bytes(std::span(&uniforms_, 1)));

    gl_.BindBufferBase(GL_UNIFORM_BUFFER, detail::block::trace, uniform_block_.name());
    gl_.BindTextureUnit(detail::unit::rows, views.resources->gpu.rows());
    const std::array buffers{poses_->name(),           looks_.name(),          nodes_.buffer.name(),
                             followers_.buffer.name(), cameras_.buffer.name(), stack_.rows().name(),
                             stack_.views().name()};
    gl_.BindBuffersBase(GL_SHADER_STORAGE_BUFFER, 0, buffers.size(), buffers.data());
    gl_.UseProgram(resources_.programs.get(detail::KernelKey{detail::Kernel::POSE_WORLDS}));
    gl_.DispatchCompute(count, 1, 1);
    finish_writes(gl_);
    copied_scenes_ = std::max(copied_scenes_, count);

    views.worlds = &stack_;
    views.view_count = count * uniforms_.camera_count;
    views.triangles = scene.triangles * views.view_count;
    plan.batch.views.resize(views.view_count);
    if (const View* posed = stack_.views().mapped<View>()) { // Then the CPU finds the fragments.
        gl_.Finish();
        std::copy_n(posed, views.view_count, plan.batch.views.begin());
    }
}

} // namespace burnish
