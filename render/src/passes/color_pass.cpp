// shaders/common/finish.glsl explains the two ways in which a frame is drawn.
#include "passes/color_pass.hpp"

#include "passes/drawing.hpp"

#include <burnish/core/color.hpp>

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace burnish {
namespace {

using detail::ScreenPass;

constexpr Attachment depth_samples{0, GL_DEPTH_COMPONENT32F, true};
constexpr Attachment display_samples{0, GL_SRGB8_ALPHA8, true}; // With one sample, it is `color_attachment`.
constexpr Attachment lit_samples{1, GL_RGBA32F, true};
constexpr Attachment unlit_samples{2, GL_RGBA32F, true};
constexpr Attachment skipped{0, GL_NONE};

SampledImage sky_image(const Sky& sky) { return {sky.image, {}, {.wrap_v = Wrap::CLAMP}}; }

bool shows_sky(const Shot& shot) { return shot.sky.shown && shot.sky.image; }

/// Blending needs linear light, and so does laying each view on a background of its own.
bool needs_linear_targets(const Take& take) {
    return std::ranges::any_of(take.shots, [](const Shot& shot) { return shot.scene->flat().blends; }) ||
           std::ranges::any_of(take.views,
                               [&](const View& view) { return view.background != take.views[0].background; });
}

} // namespace

PassKey ColorPass::pass_key(const Shot& shot) const {
    const glm::ivec3 lights = shot.scene->flat().light_counts;
    return {.environment = shot.sky.image != nullptr,
            .directional_lights = lights.x > 0,
            .point_lights = lights.y > 0,
            .spot_lights = lights.z > 0,
            .tone_mapping = take_.tone_mapping,
            .multi_view = take_.multi_view()};
}

GLuint ColorPass::screen_program(ScreenPass pass) {
    return resources_.programs.get(detail::ScreenKey{
        .pass = pass,
        .tone_mapping = pass == ScreenPass::RESOLVE_DISPLAY ? ToneMapping::NONE : take_.tone_mapping,
        .samples = static_cast<std::uint8_t>(pass == ScreenPass::SKY ? 1 : take_.shape.samples),
        .multi_view = take_.multi_view()});
}

void ColorPass::prepare() {
    // Both, so that a material that starts to blend compiles its own program and no other.
    screen_program(ScreenPass::RESOLVE_LINEAR);
    if (take_.shape.samples > 1) {
        screen_program(ScreenPass::RESOLVE_DISPLAY);
    }
    for (const Shot& shot : take_.shots) {
        shot.scene->gpu.programs(shot.scene->flat(), pass_key(shot), resources_);
        if (shot.sky.image) {
            resources_.environments.get(shot.sky.image);
        }
        if (shows_sky(shot)) {
            screen_program(ScreenPass::SKY);
            const SampledImage image = sky_image(shot.sky);
            resources_.textures.upload(std::array{&image});
        }
    }
}

void ColorPass::run(Targets& targets, bool wants_radiance) {
    prepare();
    const bool writes_display = !wants_radiance && !needs_linear_targets(take_);
    std::vector<Attachment> samples =
        writes_display ? std::vector{display_samples} : std::vector{lit_samples, unlit_samples};
    samples.push_back(depth_samples);
    targets.bind(samples);
    samples.pop_back();

    clear(writes_display);
    for (const Shot& shot : take_.shots) {
        draw(shot, writes_display);
    }
    if (!writes_display || take_.shape.samples > 1) {
        resolve(targets, writes_display ? ScreenPass::RESOLVE_DISPLAY : ScreenPass::RESOLVE_LINEAR, samples,
                wants_radiance);
    }
}

void ColorPass::clear(bool writes_display) {
    glm::vec4 color(0);
    if (writes_display) {
        color = take_.views[0].background;
        for (int c = 0; c < 3; ++c) {
            color[c] = linear_to_srgb(color[c]);
        }
        color = glm::round(color * 255.0f) / 255.0f;
    }
    gl_.DepthMask(GL_TRUE);
    gl_.ClearColor(color.r, color.g, color.b, color.a);
    gl_.ClearDepth(0);
    gl_.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void ColorPass::draw(const Shot& shot, bool writes_display) {
    SceneCache& scene = *shot.scene;
    const float turn = glm::radians(shot.sky.rotation);
    detail::FrameUniforms uniforms{.environment_turn = {std::cos(turn), std::sin(turn)},
                                   .light_counts = scene.flat().light_counts,
                                   .light_row = static_cast<std::int32_t>(scene.flat().light_row),
                                   .sky_gain = shot.sky.intensity,

                                   .writes_display = writes_display ? 1U : 0U};
    if (shot.sky.image) {
        const Environments::Atlas& atlas = resources_.environments.get(shot.sky.image);
        uniforms.environment_gain = atlas.gain * shot.sky.intensity;
        uniforms.environment_size = atlas.size;
        gl_.BindTextureUnit(detail::unit::environment, atlas.texture.name());
    }
    begin_shot(resources_, take_, shot, uniforms);
    const std::span<const GLuint> programs = scene.gpu.programs(scene.flat(), pass_key(shot), resources_);
    draw_meshes(resources_, scene, scene.draws.opaque(), programs);
    if (shows_sky(shot)) {
        const SampledImage image = sky_image(shot.sky);
        gl_.BindTextureUnit(detail::unit::first_map, resources_.textures.texture_for(image));
        gl_.BindSampler(detail::unit::first_map, resources_.textures.sampler_for(image.options));
        draw_screen(resources_, screen_program(ScreenPass::SKY), shot.view_count, true);
    }
    draw_meshes(resources_, scene, scene.draws.blended(), programs);
}

void ColorPass::resolve(Targets& targets, ScreenPass pass, const std::vector<Attachment>& from,
                        bool wants_radiance) {
    targets.bind({color_attachment, wants_radiance ? radiance_attachment : skipped});
    GLuint unit = detail::unit::first_map;
    for (const Attachment& attachment : from) {
        gl_.BindSampler(unit, 0);
        gl_.BindTextureUnit(unit++, targets.texture(attachment).name());
    }
    if (take_.shots.size() > 1) {
        set_frame_uniforms(resources_, {});
    } // The last shot's first view is not 0.
    draw_screen(resources_, screen_program(pass), static_cast<int>(take_.views.size()), false);
}

} // namespace burnish
