#include "read_back/cpu_sink.hpp"

#include <burnish/core/detail/parallel.hpp>
#include <burnish/shading/detail/mipmaps.hpp>

namespace burnish {

const StagingBuffers::Buffer& StagingBuffers::next(Gl& gl, std::size_t bytes) {
    Buffer& chosen = buffers_.at(++turn_ % 2);
    if (chosen.buffer.bytes() < bytes) {
        constexpr GLbitfield access = GL_MAP_READ_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
        chosen = {};
        GlBuffer buffer(gl, bytes, access | GL_CLIENT_STORAGE_BIT);
        const void* mapped = gl.MapNamedBufferRange(buffer.name(), 0, static_cast<GLsizeiptr>(bytes), access);
        gl.check();
        chosen = {std::move(buffer), static_cast<const std::byte*>(mapped)};
    }
    return chosen;
}

std::byte* CpuSink::place_of(Output output, int view) const {
    return Image(frame_.get(output)).bytes().data() + view * frame_.bytes_per_view(output);
}

void CpuSink::receive(Targets& targets, ViewRange views) {
    // A GPU's driver is quicker through a mapped buffer, except for a small frame with nothing to overlap.
    const bool is_small = packed_bytes(frame_, frame_.get_count().value_or(1)) < 1U << 18U;
    if (!staging_ || is_small) {
        for (const Output output : frame_.get_outputs()) {
            if (output == Output::COLOR && views.color == Resource::DISPLAY_SAMPLES) {
                average(targets, views);
            } else {
                read_layers(gl_, targets, output, views.count, place_of(output, views.first));
            }
        }
        return;
    }
    const StagingBuffers::Buffer& staged = staging_->next(gl_, packed_bytes(frame_, views.count));
    pack_outputs(resources_, targets, frame_, views.count, staged.buffer);
    InFlight flight{staged.mapped, views, {gl_.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0), {&gl_}}};
    gl_.Flush();
    if (const std::optional<InFlight> earlier = std::exchange(in_flight_, std::move(flight))) {
        finish_read_back(*earlier);
    }
}

void CpuSink::average(Targets& targets, ViewRange views) {
    const GlTexture& texture = targets.texture(Resource::DISPLAY_SAMPLES);
    const auto [width, height] = texture.shape().size;
    Image band({width, std::min(height, 64)}, 4, PixelType::UINT8); // It stays in the cache.
    for (int layer = 0; layer < views.count; ++layer) {
        std::byte* place = place_of(Output::COLOR, views.first + layer);
        for (int top = 0; top < height; top += band.get_size().height) {
            Image rows = band.rows(0, std::min(band.get_size().height, height - top));
            gl_.GetTextureSubImage(texture.name(), 0, 0, top, layer, width, rows.get_size().height, 1,
                                   GL_RGBA, GL_UNSIGNED_BYTE, static_cast<GLsizei>(rows.bytes().size()),
                                   rows.bytes().data());
            const Image means = detail::halve(rows, {.srgb = true, .averaging = detail::Averaging::BY_ALPHA});
            place = std::ranges::copy(means.bytes(), place).out;
        }
    }
}

// New memory is slow to touch for the first time. Threads share a large copy, and the place for a small one
// is brought into the cache while the GPU still draws.
void CpuSink::finish_read_back(const InFlight& flight) {
    constexpr std::size_t cached_bytes = 2U << 20U;
    constexpr std::size_t max_parts = 16;
    const std::size_t total = packed_bytes(frame_, flight.views.count);
    if (total <= cached_bytes) {
        for (const Output output : frame_.get_outputs()) {
            std::fill_n(place_of(output, flight.views.first),
                        frame_.bytes_per_view(output) * flight.views.count, std::byte{});
        }
    }
    gl_.ClientWaitSync(flight.fence.get(), GL_SYNC_FLUSH_COMMANDS_BIT, GL_TIMEOUT_IGNORED);
    const std::size_t parts = total <= cached_bytes ? 1 : std::min(total >> 20U, max_parts);
    detail::parallel_for(parts, [&](std::size_t part) {
        const std::byte* source = flight.mapped;
        for (const Output output : frame_.get_outputs()) {
            const std::size_t bytes = frame_.bytes_per_view(output) * flight.views.count;
            const std::size_t begin = bytes * part / parts;
            std::copy(source + begin, source + bytes * (part + 1) / parts,
                      place_of(output, flight.views.first) + begin);
            source += bytes;
        }
    });
}

Frame CpuSink::finish() {
    if (const std::optional<InFlight> last = std::exchange(in_flight_, std::nullopt)) {
        finish_read_back(*last);
    }
    gl_.check(); // A reset ends a wait as if the frame were finished.
    return frame_;
}

} // namespace burnish
