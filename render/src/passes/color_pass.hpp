#pragma once

#include "passes/shot.hpp"

namespace burnish {

/// Where the pass leaves its outputs.
inline constexpr Attachment color_attachment{0, GL_SRGB8_ALPHA8};
inline constexpr Attachment radiance_attachment{0, GL_RGBA32F};

/// Draws the anti-aliased outputs of one take: opaque surfaces, the sky, blended surfaces, and the resolve.
class ColorPass {
public:
    ColorPass(Resources& resources, const Take& take)
        : resources_(resources), gl_(resources.gl), take_(take) {}

    /// Compiles and uploads what `run` needs, besides the scenes' own buffers.
    void prepare();
    void run(Targets& targets, bool wants_radiance);

private:
    PassKey pass_key(const Shot& shot) const;
    GLuint screen_program(detail::ScreenPass pass);

    void clear(bool writes_display);
    void draw(const Shot& shot, bool writes_display);
    void resolve(Targets& targets, detail::ScreenPass pass, const std::vector<Attachment>& from,
                 bool wants_radiance);

    Resources& resources_;
    Gl& gl_;
    const Take& take_;
};

} // namespace burnish
