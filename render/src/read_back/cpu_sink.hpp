#pragma once

#include "read_back/sink.hpp"

namespace burnish {

/// Two buffers that the GPU writes and the CPU reads in turn. A renderer keeps them between batches.
class StagingBuffers {
public:
    struct Buffer {
        GlBuffer buffer;
        const std::byte* mapped = nullptr;
    };

    /// The one that was not returned last, with at least that many bytes.
    const Buffer& next(Gl& gl, std::size_t bytes);

private:
    std::array<Buffer, 2> buffers_;
    std::size_t turn_ = 0;
};

/// Fills a frame in CPU memory. With staging buffers, one batch is copied while the next is drawn.
class CpuSink final : public Sink {
public:
    /// The staging buffers are this sink's until it has finished. Without them, each batch is read at once.
    CpuSink(Resources& resources, StagingBuffers* staging, const FrameLayout& layout)
        : resources_(resources), gl_(resources.gl), staging_(staging), frame_(layout) {}

    bool averages_samples() const override { return gl_.profile.resolves_on_read_back; }
    void receive(Targets& targets, ViewRange views) override;
    Frame finish();

private:
    struct DeleteFence {
        const Gl* gl;
        void operator()(GLsync fence) const { gl->DeleteSync(fence); }
    };
    struct InFlight {
        const std::byte* mapped;
        ViewRange views;
        std::unique_ptr<std::remove_pointer_t<GLsync>, DeleteFence> fence;
    };

    std::byte* place_of(Output output, int view) const;
    void average(Targets& targets, ViewRange views);
    void finish_read_back(const InFlight& flight);

    Resources& resources_;
    Gl& gl_;
    StagingBuffers* staging_;
    Frame frame_;
    std::optional<InFlight> in_flight_;
};

} // namespace burnish
