#include "read_back/host_sink.hpp"

#include <burnish/core/detail/parallel.hpp>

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

std::byte* HostSink::place_of(Output output, int view) const {
    return Image(frame_.get(output)).bytes().data() + view * frame_.bytes_per_view(output);
}

void HostSink::receive(Targets& targets, ViewRange views) {
    // A GPU's driver is quicker through a mapped buffer, but for a small frame with nothing to overlap.
    const bool is_small = packed_bytes(frame_, frame_.get_count().value_or(1)) < 1U << 18U;
    if (gl_.is_cpu || is_small) {
        for (const Output output : frame_.get_outputs()) {
            read_layers(gl_, targets, output, views.count, place_of(output, views.first));
        }
        return;
    }
    const StagingBuffers::Buffer& staged = staging_.next(gl_, packed_bytes(frame_, views.count));
    pack_outputs(gl_, targets, frame_, views.count, staged.buffer);
    InFlight flight{staged.mapped, views, {gl_.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0), {&gl_}}};
    gl_.Flush();
    if (const std::optional<InFlight> earlier = std::exchange(in_flight_, std::move(flight))) {
        land(*earlier);
    }
}

// New memory is slow to touch for the first time, so a few threads share the copy.
void HostSink::land(const InFlight& flight) {
    gl_.ClientWaitSync(flight.fence.get(), GL_SYNC_FLUSH_COMMANDS_BIT, GL_TIMEOUT_IGNORED);
    const std::size_t parts = packed_bytes(frame_, flight.views.count) > 1U << 21U ? 4 : 1;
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

Frame HostSink::finish() {
    if (const std::optional<InFlight> last = std::exchange(in_flight_, std::nullopt)) {
        land(*last);
    }
    return frame_;
}

} // namespace burnish
