#pragma once

#include "gpu/target_copies.hpp"

#include <burnish/render/frame.hpp>

namespace burnish {

/// Some views of a frame, as a batch has left them.
struct ViewRange {
    int first = 0;
    int count = 0;
    Resource color = resource_of(Output::COLOR); ///< As `FramePlan::color`.
};

/// Where finished batches go. The context must be current for every call.
class Sink {
public:
    Sink() = default;
    Sink(const Sink&) = delete;
    Sink& operator=(const Sink&) = delete;
    virtual ~Sink() = default;

    /// Whether it can take a supersampled colour as it is, and average it.
    virtual bool averages_samples() const { return false; }

    /// The views lie in the first layers of the targets, which may be drawn to again at once.
    virtual void receive(Targets& targets, ViewRange views) = 0;
};

/// Lays each output's first `count` layers into the buffer, one output after another, without waiting.
void pack_outputs(Resources& resources, Targets& targets, const FrameLayout& layout, int count,
                  const GlBuffer& buffer, std::size_t offset = 0);
std::size_t packed_bytes(const FrameLayout& layout, int count);

} // namespace burnish
