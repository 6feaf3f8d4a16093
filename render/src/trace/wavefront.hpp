/// The buffers in which many paths advance side by side.
#pragma once

#include "gl/objects.hpp"

#include <burnish/shading/detail/ray_records.hpp>

#include <array>
#include <vector>

namespace burnish {

/// A buffer for compute shaders. Where Embree traces the rays, the CPU sees the same memory.
class StorageBuffer : public GlBuffer {
public:
    StorageBuffer() = default;
    StorageBuffer(Gl& gl, std::size_t bytes, bool is_mapped = false);

    /// Null unless it is mapped.
    template <class T> T* mapped() const { return static_cast<T*>(mapped_); }
    void bind(int binding) const { gl().BindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, name()); }
    /// Waits for the device.
    void read(std::span<std::byte> first_bytes) const;

private:
    void* mapped_ = nullptr;
};

/// The device's limit on the size of a shader storage buffer.
std::size_t max_storage_bytes(const Gl& gl);

struct QueueRange {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

/// The numbers of some paths or shadow rays, sorted into bins by the shader that they need next. Bin 0 is for
/// the rays that have met nothing.
struct Queue {
    StorageBuffer items;
    std::vector<std::uint32_t> ends; ///< Where each bin ends in `items`.

    QueueRange all() const { return {0, ends.back()}; }
    QueueRange hits() const { return {ends.front(), ends.back() - ends.front()}; }
    QueueRange bin(std::size_t bin) const {
        const std::uint32_t first = bin == 0 ? 0 : ends[bin - 1];
        return {first, ends[bin] - first};
    }
};

struct Wavefront {
    /// Without paths it has only shadow rays and their hits, and its first queue lists them in order.
    Wavefront(Gl& gl, std::size_t path_capacity, int shadow_slots, bool has_paths = true);

    /// How many paths a wave may have on this device.
    static std::size_t max_paths(const Gl& gl);
    /// Binds all but the queues and the media.
    void bind(const Gl& gl) const;

    std::size_t capacity;
    int slots; ///< Shadow rays for each path.
    StorageBuffer rays;
    StorageBuffer hits; ///< The paths' hits. The shadow rays' hits overwrite them after shading.
    StorageBuffer shadow_rays;
    StorageBuffer results;
    StorageBuffer media;
    std::array<Queue, 2> paths; ///< One is sorted into the other in each step.
    Queue shadows;
    std::array<GlObject, 3> textures; ///< Buffer textures over `rays`, `hits` and `results`.
};

/// Runs a compute shader with one thread for each item of the range. `extra` completes its `range` uniform.
void dispatch(const Gl& gl, GLuint program, QueueRange range, const glm::ivec2& extra = {0, 0});
/// Binds the queue, and dispatches over a range of it.
void dispatch(const Gl& gl, GLuint program, const Queue& queue, QueueRange range,
              const glm::ivec2& extra = {0, 0});

/// Lets all later steps see what the compute shaders so far have written.
inline void finish_writes(const Gl& gl) { gl.MemoryBarrier(GL_ALL_BARRIER_BITS); }

} // namespace burnish
