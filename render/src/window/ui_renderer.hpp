#pragma once

#include "gl/objects.hpp"

#include <burnish/render/detail/screen.hpp>

#include <map>

namespace burnish {

/// Draws UI commands into a window, whose context must be current for every call.
class UiRenderer {
public:
    explicit UiRenderer(const GetProcAddress& get_proc_address);

    void draw(std::span<const detail::UiDrawCommand> commands, Size size);

private:
    /// Textures, keyed by the address of their pixels. Each entry holds its image, so the address cannot be
    /// reused.
    using Uploads = std::map<const void*, std::pair<Image, GlTexture>>;

    GLuint texture_for(const Image& image, Uploads& earlier);

    Gl gl_{};
    GlObject program_;
    GlObject vertex_array_;
    Uploads uploads_;
};

} // namespace burnish
