// shaders/screen/gather.frag explains the method.
#include "passes/gather_pass.hpp"

#include "passes/run_plan.hpp"
#include "scene/shadow_views.hpp"

#include <burnish/shading/detail/sky_patches.hpp>

#include <glm/gtc/constants.hpp>
#include <glm/gtc/quaternion.hpp>

namespace burnish {
namespace {

using detail::patches_per_pass;
using detail::ScreenPass;

constexpr int occluder_size = 1024;
constexpr int bounce_size = 192;
constexpr Resource shadow_depth = Resource::SHADOW_MAPS;
constexpr Resource bounced_environment = Resource::LIT_SAMPLES;
constexpr Resource bounced_rest = Resource::UNLIT_SAMPLES;

/// Float targets that no plan names.
std::vector<Resource> float_attachments(int first_slot, int count) {
    std::vector<Resource> attachments(count);
    for (int i = 0; i < count; ++i) {
        attachments[i] = static_cast<Resource>(first_slot + i);
    }
    return attachments;
}

/// Between two long steps. It waits for the device, so that a render which is cancelled leaves no queue
/// behind.
void finish_step(const Gl& gl, const ViewBatch& batch) {
    gl.Finish();
    batch.report_progress();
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

class Gatherer {
public:
    Gatherer(Resources& resources, const ViewBatch& batch, Targets& targets)
        : resources_(resources), batch_(batch), scene_views_(batch.scenes.front()), targets_(targets),
          occluders_(resources.gl, {occluder_size, patches_per_pass}),
          bounces_(resources.gl, {bounce_size, patches_per_pass}) {}

    void run() {
        draw_surfaces();
        targets_.bind(sums_);
        clear_targets(resources_.gl);
        if (scene_views_.shadows.enabled && !scene_views_.scene->caster_bounds.empty()) {
            std::vector<detail::SkyPatch> patches = detail::cut_into_patches(
                scene_views_.sky.image ? scene_views_.sky.image->get_pixels() : Image(),
                batch_.passes * patches_per_pass);
            patches.resize((patches.size() + patches_per_pass - 1) / patches_per_pass * patches_per_pass,
                           {{0, 1, 0}, glm::vec3(0), 0});
            for (std::size_t first = 0; first < patches.size(); first += patches_per_pass) {
                add(std::span(patches).subspan(first, patches_per_pass));
                finish_step(resources_.gl, batch_);
            }
        }
        divide();
    }

private:
    void draw_surfaces() {
        using enum Output;
        FramePlan lighting = plan_frame(batch_, std::array{COLOR});
        std::erase_if(lighting.passes, [](const Pass& pass) { return pass.type > PassType::SHADOWS; });
        run_plan(resources_, batch_, lighting, targets_);
        const FramePlan plan = plan_frame(
            batch_, std::array{DEPTH, POSITION, NORMAL, GEOMETRIC_NORMAL, BASE_COLOR, SPECULAR, ROUGHNESS});
        const std::vector<PassPrograms> programs = prepare_plan(resources_, batch_, plan);
        targets_.bind(plan.passes.back().outputs);
        aov_pass({resources_, batch_, plan, plan.passes.back(), programs.back(), targets_},
                 RasterState::SURFACES);
    }

    void draw_from(const View& view, const PassKey& key, RasterState state) {
        clear_targets(resources_.gl);
        set_frame_uniforms(resources_, bind_lighting(resources_, scene_views_, {.time = batch_.time}));
        draw_casters(resources_, scene_views_, view,
                     scene_views_.resources->gpu.programs(*scene_views_.scene, key, resources_), state);
    }

    View draw_patch(const detail::SkyPatch& patch, int layer) {
        const glm::vec3 direction =
            glm::angleAxis(glm::radians(scene_views_.sky.rotation), glm::vec3(0, 1, 0)) * patch.direction;
        auto [view, texel] = view_from(direction, *scene_views_.scene, occluder_size);
        occluders_.bind({shadow_depth}, layer);
        draw_from(view, {.kind = PassKind::SHADOW}, RasterState::SHADOW);

        View onward = view;
        onward.back = -view.back;
        bounces_.bind({bounced_environment, bounced_rest, shadow_depth}, layer);
        draw_from(onward, lit_pass_key(batch_, scene_views_, PassKind::BOUNCE), RasterState::BACK_FACES);

        view.background = {patch.power, patch.solid_angle};
        view.exposure = texel.x;
        return view;
    }

    void add(std::span<const detail::SkyPatch> patches) {
        using enum Output;
        std::vector<View> views{batch_.views.front()};
        for (int layer = 0; layer < patches_per_pass; ++layer) {
            views.push_back(draw_patch(patches[layer], layer));
        }
        begin_batch(resources_, views);
        targets_.bind(sums_);
        GLuint unit = bind_samplers(resources_.gl, targets_,
                                    {resource_of(POSITION), resource_of(NORMAL),
                                     resource_of(GEOMETRIC_NORMAL), resource_of(ROUGHNESS)});
        bind_samplers(resources_.gl, occluders_, {shadow_depth}, unit);
        resources_.gl.BindSampler(unit++, resources_.shadow_sampler.name());
        bind_samplers(resources_.gl, bounces_, {shadow_depth, bounced_environment, bounced_rest}, unit);
        draw_screen(resources_, resources_.programs.get(detail::ScreenKey{ScreenPass::GATHER}), 1,
                    ScreenState::ADD);
    }

    void divide() {
        const std::vector<Resource> results = float_attachments(48, 5);
        begin_batch(resources_, batch_.views);
        set_frame_uniforms(resources_, bind_lighting(resources_, scene_views_, {}));
        targets_.bind(results);
        const GLuint unit = bind_samplers(resources_.gl, targets_,
                                          {resource_of(Output::POSITION), resource_of(Output::DEPTH),
                                           resource_of(Output::BASE_COLOR), resource_of(Output::NORMAL),
                                           resource_of(Output::SPECULAR), resource_of(Output::ROUGHNESS)});
        bind_samplers(resources_.gl, targets_, sums_, unit);
        draw_screen(resources_, resources_.programs.get(detail::ScreenKey{ScreenPass::DIVIDE}), 1,
                    ScreenState::REPLACE);
        bind_samplers(resources_.gl, targets_, results, detail::unit::gathered);
    }

    Resources& resources_;
    const ViewBatch& batch_;
    const SceneViews& scene_views_;
    Targets& targets_;
    Targets occluders_;
    Targets bounces_;
    std::vector<Resource> sums_ = float_attachments(40, 8);
};

} // namespace

void draw_with_sky_patches(Resources& resources, const ViewBatch& batch, Targets& targets) {
    Gatherer(resources, batch, targets).run();
    const Resource display_sum = float_attachments(56, 1).front();
    FramePlan plan = plan_frame(batch, std::array{Output::COLOR, Output::RADIANCE});
    plan.passes.back().outputs.front() = display_sum;
    targets.bind(plan.passes.back().outputs);
    clear_targets(resources.gl);
    const glm::dvec2 size(batch.shape.size.width, batch.shape.size.height);
    ViewBatch jittered = batch;
    for (const glm::vec2& point : spread_points(batch.passes)) {
        const float angle = glm::two_pi<float>() * point.x;
        jittered.light_shift = batch.passes > 1
                                   ? std::sqrt(point.y) * glm::vec2(std::cos(angle), std::sin(angle))
                                   : glm::vec2(0);
        jittered.views = {cropped(batch.views.front(), size, point - 0.5f, size)};
        run_plan(resources, jittered, plan, targets);
        finish_step(resources.gl, batch);
    }
    bind_samplers(resources.gl, targets, {display_sum});
    targets.bind({resource_of(Output::COLOR)});
    draw_screen(resources, resources.programs.get(detail::ScreenKey{ScreenPass::AVERAGE}), 1,
                ScreenState::REPLACE);
}

} // namespace burnish
