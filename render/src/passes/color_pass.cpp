// shaders/common/finish.glsl explains the two ways in which a frame is drawn.
#include "passes/color_pass.hpp"

#include "passes/gather_pass.hpp"
#include "passes/shadow_pass.hpp"

#include <burnish/core/color.hpp>

#include <glm/gtc/constants.hpp>

namespace burnish {
namespace {

using detail::ScreenPass;

constexpr Attachment lit_samples{1, GL_RGBA32F, true};
constexpr Attachment unlit_samples{2, GL_RGBA32F, true};
constexpr Attachment scene_colors{.slot = 3, .format = GL_RGBA32F, .mipmapped = true};
constexpr Attachment display_sum{4, GL_RGBA32F};
constexpr Attachment scene_depth{5, GL_R32F};
constexpr Attachment skipped{0, GL_NONE};

SampledImage sky_image(const Sky& sky) { return {sky.image, {}, {.wrap_v = Wrap::CLAMP}}; }

bool shows_sky(const SceneViews& scene_views) { return scene_views.sky.shown && scene_views.sky.image; }

/// Whether that holds for the scene of any views.
bool any_scene(const ViewBatch& batch, bool FlatScene::* flag) {
    return std::ranges::any_of(
        batch.scenes, [&](const SceneViews& scene_views) { return scene_views.scene->flat().*flag; });
}

/// Blending needs linear light, and so does laying each view on a background of its own.
bool needs_linear_targets(const ViewBatch& batch) {
    return batch.bloom > 0 || any_scene(batch, &FlatScene::reads_color) ||
           any_scene(batch, &FlatScene::blends) || std::ranges::any_of(batch.views, [&](const View& view) {
               return view.background != batch.views[0].background;
           });
}

/// As the bytes that it must come out as.
glm::vec4 display_color(glm::vec4 color) {
    for (int c = 0; c < 3; ++c) {
        color[c] = linear_to_srgb(color[c]);
    }
    return glm::round(color * 255.0f) / 255.0f;
}

/// Evenly over the unit square: a Fibonacci lattice, moved so that its mean is the centre.
std::vector<glm::vec2> spread_points(int count) {
    std::vector<glm::vec2> points(count);
    float mean = 0;
    for (int i = 0; i < count; ++i) {
        points[i] = {std::fmod(i * glm::golden_ratio<double>(), 1.0), (i + 0.5) / count};
        mean += points[i].x / static_cast<float>(count);
    }
    for (glm::vec2& point : points) {
        point.x += 0.5f - mean;
    }
    return points;
}

} // namespace

GLuint ColorPass::screen_program(ScreenPass pass) {
    const bool tone_maps = pass == ScreenPass::SKY || pass == ScreenPass::RESOLVE_LINEAR;
    const detail::ScreenKey key{
        .pass = pass,
        .tone_mapping = tone_maps ? batch_.tone_mapping : ToneMapping::NONE,
        .samples = static_cast<std::uint8_t>(
            pass == ScreenPass::SKY || pass == ScreenPass::AVERAGE ? 1 : batch_.shape.samples),
        .supersampled = batch_.shape.supersampled && pass != ScreenPass::SKY,
        .multi_view = batch_.multi_view(),
        .accumulates = pass == ScreenPass::RESOLVE_LINEAR && batch_.passes > 0,
        .blooms = pass == ScreenPass::RESOLVE_LINEAR && batch_.bloom > 0};
    return computes(pass) ? resources_.programs.get_compute(key) : resources_.programs.get(key);
}

bool ColorPass::computes(ScreenPass pass) const {
    return pass == ScreenPass::RESOLVE_DISPLAY && !gl_.is_cpu && !gl_.is_external;
}

void ColorPass::prepare() {
    // Both, so that a material that starts to blend compiles its own program and no other.
    screen_program(ScreenPass::RESOLVE_LINEAR);
    if (batch_.shape.samples > 1) {
        screen_program(ScreenPass::RESOLVE_DISPLAY);
    }
    if (any_scene(batch_, &FlatScene::reads_color) || batch_.bloom > 0) {
        screen_program(ScreenPass::SCENE_COLOR);
    }
    if (any_scene(batch_, &FlatScene::reads_depth)) {
        screen_program(ScreenPass::SCENE_DEPTH);
    }
    for (const SceneViews& scene_views : batch_.scenes) {
        scene_views.scene->gpu.programs(scene_views.scene->flat(),
                                        lit_pass_key(batch_, scene_views, PassKind::COLOR), resources_);
        if (has_shadows(scene_views)) {
            scene_views.scene->gpu.programs(scene_views.scene->flat(), {.kind = PassKind::SHADOW},
                                            resources_);
        }
        if (scene_views.sky.image) {
            resources_.environments.get(scene_views.sky.image);
        }
        if (shows_sky(scene_views)) {
            screen_program(ScreenPass::SKY);
            const SampledImage image = sky_image(scene_views.sky);
            resources_.textures.upload(std::array{&image});
        }
    }
}

bool ColorPass::run(Targets& targets, bool wants_radiance, bool may_leave_samples) {
    prepare();
    if (batch_.passes > 0) {
        accumulate(targets);
        return false;
    }
    const bool writes_display = !wants_radiance && !needs_linear_targets(batch_);
    const std::vector<Attachment> samples = draw_samples(targets, writes_display, glm::vec2(0), glm::vec2(0));
    if (writes_display && batch_.shape.supersampled && may_leave_samples) {
        return true;
    }
    if (!writes_display || batch_.shape.samples > 1) {
        resolve(targets, writes_display ? ScreenPass::RESOLVE_DISPLAY : ScreenPass::RESOLVE_LINEAR, samples,
                {color_attachment, wants_radiance ? radiance_attachment : skipped}, ScreenState::ALL);
    }
    return false;
}

void ColorPass::accumulate(Targets& targets) {
    gather_light(resources_, batch_, targets);
    targets.bind({display_sum, radiance_attachment});
    clear_targets(gl_);
    for (const glm::vec2& point : spread_points(batch_.passes)) {
        const float angle = glm::two_pi<float>() * point.x;
        const glm::vec2 on_disc = batch_.passes > 1
                                      ? std::sqrt(point.y) * glm::vec2(std::cos(angle), std::sin(angle))
                                      : glm::vec2(0);
        resolve(targets, ScreenPass::RESOLVE_LINEAR, draw_samples(targets, false, point - 0.5f, on_disc),
                {display_sum, radiance_attachment}, ScreenState::ADDED);
        finish_step(gl_, batch_);
    }
    resolve(targets, ScreenPass::AVERAGE, {display_sum}, {color_attachment}, ScreenState::ALL);
    set_views(resources_, batch_.views);
}

std::vector<Attachment> ColorPass::draw_samples(Targets& targets, bool writes_display,
                                                const glm::vec2& offset, const glm::vec2& shift) {
    for (const SceneViews& scene_views : batch_.scenes) {
        update_lighting(resources_, batch_, scene_views, shift);
    }
    std::vector<View> views = batch_.views;
    const glm::dvec2 size(batch_.shape.size.width, batch_.shape.size.height);
    for (View& view : views) {
        view = cropped(view, size, offset, size);
    }
    set_views(resources_, views);

    std::vector<Attachment> samples =
        writes_display ? std::vector{display_samples} : std::vector{lit_samples, unlit_samples};
    std::vector<Attachment> with_depth = samples;
    with_depth.push_back(depth_samples);
    targets.bind(with_depth);
    clear_targets(gl_, writes_display ? display_color(batch_.views[0].background) : glm::vec4(0));
    if (batch_.external_depth != 0) {
        gl_.BindTextureUnit(detail::unit::scene_depth, batch_.external_depth);
        resolve(targets, ScreenPass::IMPORT_DEPTH, {}, {depth_samples}, ScreenState::WITH_DEPTH);
        targets.bind(with_depth);
    }
    for (const SceneViews& scene_views : batch_.scenes) {
        draw(scene_views, writes_display, false);
    }
    if (any_scene(batch_, &FlatScene::reads_color)) {
        copy_scene_color(targets);
    }
    if (any_scene(batch_, &FlatScene::reads_depth)) {
        resolve(targets, ScreenPass::SCENE_DEPTH, {depth_samples}, {scene_depth}, ScreenState::ALL);
        bind_inputs(gl_, targets, {scene_depth}, detail::unit::scene_depth);
    }
    for (const SceneViews& scene_views : batch_.scenes) {
        if (const FlatScene& scene = scene_views.scene->flat();
            scene.reads_color || scene.reads_depth || scene.blends) {
            targets.bind(with_depth);
            draw(scene_views, writes_display, true);
        }
    }
    if (batch_.bloom > 0) {
        copy_scene_color(targets);
    }
    return samples;
}

void ColorPass::draw(const SceneViews& scene_views, bool writes_display, bool is_transparent_pass) {
    SceneCache& scene = *scene_views.scene;
    detail::FrameUniforms uniforms = bind_lights(resources_, scene_views);
    uniforms.writes_display = writes_display ? 1 : 0;
    begin_scene(resources_, batch_, scene_views, uniforms);
    const std::span<const Program> programs =
        scene.gpu.programs(scene.flat(), lit_pass_key(batch_, scene_views, PassKind::COLOR), resources_);
    const std::span<const Draw> solid = scene.visible.draws.opaque();
    const auto first_refractive = std::ranges::partition_point(
        solid, [&](const Draw& draw) { return !is_refractive(scene.flat().groups[draw.group]); });
    if (is_transparent_pass) {
        draw_meshes(resources_, scene, scene.visible, {first_refractive, solid.end()}, programs,
                    RasterState::COLOR);
        draw_meshes(resources_, scene, scene.visible, scene.visible.draws.blended(), programs,
                    RasterState::COLOR);
    } else {
        draw_meshes(resources_, scene, scene.visible, {solid.begin(), first_refractive}, programs,
                    RasterState::COLOR);
        if (shows_sky(scene_views)) {
            draw_sky(scene_views);
        }
    }
}

void ColorPass::draw_sky(const SceneViews& scene_views) {
    const SampledImage image = sky_image(scene_views.sky);
    gl_.BindTextureUnit(detail::unit::first_map, resources_.textures.texture_for(image));
    gl_.BindSampler(detail::unit::first_map, resources_.textures.sampler_for(image.options));
    draw_screen(resources_, screen_program(ScreenPass::SKY), scene_views.view_count,
                ScreenState::WHERE_EMPTY);
}

void ColorPass::copy_scene_color(Targets& targets) {
    resolve(targets, ScreenPass::SCENE_COLOR, {lit_samples, unlit_samples}, {scene_colors}, ScreenState::ALL);
    gl_.GenerateTextureMipmap(targets.texture(scene_colors).name());
    bind_inputs(gl_, targets, {scene_colors}, detail::unit::scene_color);
}

void ColorPass::resolve(Targets& targets, ScreenPass pass, const std::vector<Attachment>& from,
                        const std::vector<Attachment>& to, ScreenState state) {
    bind_inputs(gl_, targets, from);
    if (computes(pass)) {
        compute_screen(gl_, screen_program(pass), targets.plain_view(to.front()), batch_.shape.size,
                       static_cast<int>(batch_.views.size()));
        return;
    }
    targets.bind(to);
    set_frame_uniforms(resources_,
                       {.bloom = batch_.bloom, .weight = 1 / static_cast<float>(std::max(batch_.passes, 1))});
    draw_screen(resources_, screen_program(pass), static_cast<int>(batch_.views.size()), state);
}

} // namespace burnish
