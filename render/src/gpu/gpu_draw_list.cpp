#include "gpu/gpu_draw_list.hpp"

namespace burnish {
namespace {

IndirectCommand indirect_command(const GpuScene::Placement& mesh, std::uint32_t first_instance,
                                 std::uint32_t instance_count) {
    return {mesh.element_count, instance_count, mesh.first_element,
            mesh.base_vertex < 0 ? first_instance : mesh.base_vertex, first_instance};
}

} // namespace

void GpuDrawList::update(const FlatScene& scene, const GpuScene& gpu, DrawOrder& order,
                         const CullViews& views, Resources& resources) {
    Inputs inputs{scene.instances_version,
                  resources.geometry.version(),
                  {views.views.begin(), views.views.end()},
                  views.first_view};
    if (inputs == inputs_) {
        return;
    }
    inputs_ = {}; // Until the list is whole.
    cull(scene, order, views, list_);
    upload(gpu, resources.gl);
    inputs_ = std::move(inputs);
}

void GpuDrawList::assign(const GpuScene& gpu, DrawList list, Gl& gl) {
    inputs_ = {};
    list_ = std::move(list);
    upload(gpu, gl);
}

void GpuDrawList::upload(const GpuScene& gpu, Gl& gl) {
    merge_commands(gpu, gl.profile.flush_interval);
    commands_.assign(merged_);
    instances_.assign(list_.instances);
    synchronize(gl, commands_, command_buffer_);
    synchronize(gl, instances_, instance_buffer_);
}

/// A command of more triangles than the flush interval is split, since a flush can only come between two.
void GpuDrawList::merge_commands(const GpuScene& gpu, std::size_t flush_interval) {
    const auto continues = [&](const DrawCommand& first, const DrawCommand& next) {
        return first.mirrored == next.mirrored && first.cull == next.cull &&
               gpu.placement(first.primitive).multi_draw == gpu.placement(next.primitive).multi_draw;
    };
    draws_.clear();
    merged_.clear();
    for (const DrawCommand& command : list_.commands) {
        const GpuScene::Placement& mesh = gpu.placement(command.primitive);
        if (mesh.element_count == 0) {
            continue;
        }
        if (draws_.empty() || !continues(draws_.back().first, command)) {
            draws_.push_back({command, static_cast<std::uint32_t>(merged_.size())});
        }
        const std::size_t triangles = mesh.triangles;
        const auto step = static_cast<std::uint32_t>(
            flush_interval == 0 ? command.instance_count
                                : flush_interval / std::max<std::size_t>(triangles, 1) + 1);
        for (std::uint32_t done = 0; done < command.instance_count; done += step) {
            merged_.push_back(indirect_command(mesh, command.first_instance + done,
                                               std::min(step, command.instance_count - done)));
            ++draws_.back().command_count;
        }
        draws_.back().triangles += triangles * command.instance_count;
    }
}

} // namespace burnish
