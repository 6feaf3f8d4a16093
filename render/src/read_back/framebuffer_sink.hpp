#pragma once

#include "gpu/resources.hpp"
#include "read_back/sink.hpp"

namespace burnish {

/// Lays one view's colour and depth into the application's framebuffer.
class FramebufferSink final : public Sink {
public:
    /// Throws if the options name no complete framebuffer.
    FramebufferSink(Resources& resources, const DrawOptions& options);

    /// Copies the viewport's depth to `copy`, which it replaces if that does not fit, and returns its name.
    /// It returns 0 if the framebuffer has no depth to respect.
    GLuint copy_depth(GlTexture& copy) const;

    void receive(Targets& targets, ViewRange views) override;

private:
    Resources& resources_;
    const DrawOptions& options_;
};

} // namespace burnish
