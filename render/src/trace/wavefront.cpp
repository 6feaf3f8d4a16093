#include "trace/wavefront.hpp"

#include <numeric>

namespace burnish {
namespace {

constexpr GLbitfield mapping_flags =
    GL_MAP_READ_BIT | GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
constexpr std::size_t max_shadow_slots = 3;

} // namespace

StorageBuffer::StorageBuffer(Gl& gl, std::size_t bytes, bool is_mapped)
    : GlBuffer(gl, bytes, GL_DYNAMIC_STORAGE_BIT | (is_mapped ? mapping_flags | GL_CLIENT_STORAGE_BIT : 0)) {
    if (is_mapped) {
        mapped_ = gl.MapNamedBufferRange(name(), 0, static_cast<GLsizeiptr>(this->bytes()), mapping_flags);
        gl.check();
    }
}

void StorageBuffer::read(std::span<std::byte> first_bytes) const {
    gl().GetNamedBufferSubData(name(), 0, static_cast<GLsizeiptr>(first_bytes.size()), first_bytes.data());
    gl().check();
}

Wavefront::Wavefront(Gl& gl, std::size_t path_capacity, int shadow_slots, bool has_paths)
    : capacity(path_capacity), slots(std::max(shadow_slots, 1)) {
    const auto make = [&](std::size_t bytes_per_path) {
        return StorageBuffer(gl, capacity * bytes_per_path, gl.profile.maps_buffers());
    };
    rays = make(has_paths ? sizeof(detail::Ray) : 0);
    hits = make(slots * sizeof(detail::Hit));
    shadow_rays = make(slots * sizeof(detail::ShadowRay));
    results = make(has_paths ? sizeof(detail::PathResult) : 0);
    media = make(has_paths ? detail::media_bytes : 0);
    for (Queue& queue : paths) {
        queue.items = make(sizeof(std::uint32_t));
    }
    shadows.items = make(slots * sizeof(std::uint32_t));
    if (!has_paths) {
        std::vector<std::uint32_t> in_order(capacity);
        std::iota(in_order.begin(), in_order.end(), 0U);
        paths[0].items.write(0, std::as_bytes(std::span(in_order)));
    }
    textures = {make_buffer_texture(gl, rays), make_buffer_texture(gl, hits),
                make_buffer_texture(gl, results)};
}

std::size_t max_storage_bytes(const Gl& gl) {
    GLint64 bytes = 0;
    gl.GetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &bytes);
    return bytes;
}

std::size_t Wavefront::max_paths(const Gl& gl) {
    return std::min(gl.profile.max_wave_paths,
                    std::bit_floor(max_storage_bytes(gl) / (max_shadow_slots * sizeof(detail::ShadowRay))));
}

void Wavefront::bind(const Gl& gl) const {
    gl.BindTextureUnit(detail::trace_unit::rays, textures[0].name());
    gl.BindTextureUnit(detail::trace_unit::hits, textures[1].name());
    gl.BindTextureUnit(detail::trace_unit::results, textures[2].name());
    rays.bind(detail::storage::rays);
    hits.bind(detail::storage::hits);
    shadow_rays.bind(detail::storage::shadow_rays);
    results.bind(detail::storage::results);
}

void dispatch(const Gl& gl, GLuint program, const Queue& queue, QueueRange range, const glm::ivec2& extra) {
    queue.items.bind(detail::storage::queue);
    dispatch(gl, program, range, extra);
}

void dispatch(const Gl& gl, GLuint program, QueueRange range, const glm::ivec2& extra) {
    if (range.count == 0) {
        return;
    }
    gl.UseProgram(program);
    gl.Uniform4i(0, static_cast<GLint>(range.first), static_cast<GLint>(range.count), extra.x, extra.y);
    // OpenGL promises 65,535 groups along each axis.
    constexpr std::uint32_t max_items = 65535 * detail::queue_group_size;
    gl.DispatchCompute(
        (std::min(range.count, max_items) + detail::queue_group_size - 1) / detail::queue_group_size, 1, 1);
    if (range.count > max_items) {
        dispatch(gl, program, {range.first + max_items, range.count - max_items}, extra);
    }
}

} // namespace burnish
