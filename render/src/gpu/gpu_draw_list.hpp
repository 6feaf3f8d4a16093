#pragma once

#include "gpu/gpu_scene.hpp"
#include "scene/draw_list.hpp"

namespace burnish {

/// OpenGL's DrawElementsIndirectCommand. Without indices there is no base vertex, and the first instance
/// stands in its place.
struct IndirectCommand {
    std::uint32_t element_count;
    std::uint32_t instance_count;
    std::uint32_t first_element;
    std::uint32_t base_vertex;
    std::uint32_t first_instance;
};

/// Commands that follow each other and share their draw group, sides and buffers.
struct MultiDraw {
    DrawCommand first; ///< The first command, whose state they all share.
    std::uint32_t first_command;
    std::uint32_t command_count = 0;
    std::uint64_t triangles = 0;
};

/// A draw list as indirect commands and instance attributes on the GPU.
class GpuDrawList {
public:
    /// Culls and uploads, unless nothing that the list depends on has changed.
    void update(const FlatScene& scene, const GpuScene& gpu, DrawOrder& order, const CullViews& views,
                Resources& resources);
    /// Uploads a list that was made in another way.
    void assign(const GpuScene& gpu, DrawList list, Gl& gl);

    std::span<const MultiDraw> draws() const { return draws_; }
    std::span<const IndirectCommand> commands() const { return commands_.values(); }
    GLuint command_buffer() const { return command_buffer_.name(); }
    GLuint instance_buffer() const { return instance_buffer_.name(); }

private:
    struct Inputs {
        Version instances = 0;
        Version geometry = 0;
        std::vector<View> views;
        std::uint32_t first_view = 0;

        bool operator==(const Inputs&) const = default;
    };

    void upload(const GpuScene& gpu, Gl& gl);
    void merge_commands(const GpuScene& gpu, std::size_t flush_interval);

    Inputs inputs_;
    DrawList list_;
    std::vector<MultiDraw> draws_;
    std::vector<IndirectCommand> merged_; ///< A member, to keep its memory.
    TrackedArray<IndirectCommand> commands_;
    TrackedArray<InstanceAttribute> instances_;
    GlBuffer command_buffer_;
    GlBuffer instance_buffer_;
};

} // namespace burnish
