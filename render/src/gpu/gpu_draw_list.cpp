#include "gpu/gpu_draw_list.hpp"

namespace burnish {
namespace {

IndirectCommand indirect_command(const MeshBinding& mesh, std::uint32_t first_instance,
                                 std::uint32_t instance_count) {
    if (mesh.indices) {
        return {mesh.indices->count, instance_count, mesh.indices->first, mesh.vertices->first,
                first_instance};
    }
    return {mesh.vertices->count, instance_count, mesh.vertices->first, first_instance, first_instance};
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
    merge_commands(scene, gpu, resources.gl.profile.flush_interval);
    commands_.assign(merged_);
    instances_.assign(list_.instances);
    synchronize(resources.gl, commands_, command_buffer_);
    synchronize(resources.gl, instances_, instance_buffer_);
    inputs_ = std::move(inputs);
}

/// A command of more triangles than the flush interval is split, since a flush can only come between two.
void GpuDrawList::merge_commands(const FlatScene& scene, const GpuScene& gpu, std::size_t flush_interval) {
    const auto continues = [&](const DrawCommand& first, const DrawCommand& next) {
        return first.mirrored == next.mirrored && first.cull == next.cull &&
               scene.primitives[first.primitive].group == scene.primitives[next.primitive].group &&
               gpu.primitive(first.primitive).shares_buffers(gpu.primitive(next.primitive));
    };
    draws_.clear();
    merged_.clear();
    for (const DrawCommand& command : list_.commands) {
        const MeshBinding& mesh = gpu.primitive(command.primitive);
        if (!mesh.vertices) {
            continue;
        }
        if (draws_.empty() || !continues(draws_.back().first, command)) {
            draws_.push_back({command, static_cast<std::uint32_t>(merged_.size())});
        }
        const std::size_t triangles = scene.primitives[command.primitive].mesh->triangle_count();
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
