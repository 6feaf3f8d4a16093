#pragma once

#include "passes/drawing.hpp"

namespace burnish {

/// Where the pass leaves its outputs.
inline constexpr Attachment color_attachment{0, GL_SRGB8_ALPHA8};
inline constexpr Attachment radiance_attachment{0, GL_RGBA32F};
/// With one sample, it is `color_attachment`.
inline constexpr Attachment display_samples{0, GL_SRGB8_ALPHA8, true};
inline constexpr Attachment depth_samples{0, GL_DEPTH_COMPONENT32F, true};

/// Draws the anti-aliased outputs of one batch: shadows, opaque surfaces, the sky, glass, blended surfaces,
/// and the resolve. At the best quality it does all that many times, and averages.
class ColorPass {
public:
    ColorPass(Resources& resources, const ViewBatch& batch)
        : resources_(resources), gl_(resources.gl), batch_(batch) {}

    /// Compiles and uploads what `run` needs, besides the scenes' own buffers.
    void prepare();
    /// Returns whether it has left the colour unresolved, in `display_samples`.
    bool run(Targets& targets, bool wants_radiance, bool may_leave_samples);

private:
    GLuint screen_program(detail::ScreenPass pass);
    /// Whether the pass runs as a compute shader.
    bool computes(detail::ScreenPass pass) const;
    void accumulate(Targets& targets);
    /// `offset` moves the picture, in pixels, and `shift` the lights. Returns the attachments that hold the
    /// samples.
    std::vector<Attachment> draw_samples(Targets& targets, bool writes_display, const glm::vec2& offset,
                                         const glm::vec2& shift);
    void draw(const SceneViews& scene_views, bool writes_display, bool is_transparent_pass);
    void draw_sky(const SceneViews& scene_views);
    void copy_scene_color(Targets& targets);
    void resolve(Targets& targets, detail::ScreenPass pass, const std::vector<Attachment>& from,
                 const std::vector<Attachment>& to, ScreenState state);

    Resources& resources_;
    Gl& gl_;
    const ViewBatch& batch_;
};

} // namespace burnish
