// shaders/screen/gather.frag explains the method.
#include "passes/gather_pass.hpp"

#include "passes/aov_pass.hpp"
#include "passes/drawing.hpp"
#include "passes/shadow_pass.hpp"
#include "scene/shadow_views.hpp"

#include <burnish/shading/detail/sky_patches.hpp>

#include <glm/gtc/quaternion.hpp>

namespace burnish {
namespace {

using detail::patches_per_pass;
using detail::ScreenPass;

constexpr int occluder_size = 1024;
constexpr int bounce_size = 192;
constexpr Attachment bounced_environment{1, GL_RGBA32F};
constexpr Attachment bounced_rest{2, GL_RGBA32F};

std::vector<Attachment> float_attachments(int first_slot, int count) {
    std::vector<Attachment> attachments(count);
    for (int i = 0; i < count; ++i) {
        attachments[i] = {first_slot + i, GL_RGBA32F};
    }
    return attachments;
}

class Gatherer {
public:
    Gatherer(Resources& resources, const ViewBatch& batch, Targets& targets)
        : resources_(resources), batch_(batch), scene_views_(batch.scenes.front()), targets_(targets),
          occluders_(resources.gl, {occluder_size, patches_per_pass}),
          bounces_(resources.gl, {bounce_size, patches_per_pass}) {}

    void run() {
        using enum Output;
        update_lighting(resources_, batch_, scene_views_);
        begin_batch(resources_, batch_);
        draw_aovs(resources_, batch_, targets_,
                  std::array{DEPTH, POSITION, NORMAL, GEOMETRIC_NORMAL, BASE_COLOR, SPECULAR, ROUGHNESS},
                  RasterState::SURFACES);
        targets_.bind(sums_);
        clear_targets(resources_.gl);
        if (scene_views_.shadows.enabled && !scene_views_.scene->flat().caster_bounds.empty()) {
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
    View draw_patch(const detail::SkyPatch& patch, int layer) {
        const glm::vec3 direction =
            glm::angleAxis(glm::radians(scene_views_.sky.rotation), glm::vec3(0, 1, 0)) * patch.direction;
        auto [view, texel] = view_from(direction, scene_views_.scene->flat(), occluder_size);
        occluders_.bind({shadow_depth}, layer);
        draw_casters(resources_, batch_, scene_views_, view);

        View onward = view;
        onward.back = -view.back;
        bounces_.bind({bounced_environment, bounced_rest, shadow_depth}, layer);
        clear_targets(resources_.gl);
        const std::span<const Program> programs = scene_views_.scene->gpu.programs(
            scene_views_.scene->flat(), lit_pass_key(batch_, scene_views_, PassKind::BOUNCE), resources_);
        draw_from(resources_, batch_, scene_views_, onward, bind_lights(resources_, scene_views_), programs,
                  RasterState::BACK_FACES);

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
        set_views(resources_, views);
        targets_.bind(sums_);
        GLuint unit = bind_inputs(resources_.gl, targets_,
                                  {attachment_of(POSITION), attachment_of(NORMAL),
                                   attachment_of(GEOMETRIC_NORMAL), attachment_of(ROUGHNESS)});
        bind_inputs(resources_.gl, occluders_, {shadow_depth}, unit);
        resources_.gl.BindSampler(unit++, resources_.shadow_sampler.name());
        bind_inputs(resources_.gl, bounces_, {shadow_depth, bounced_environment, bounced_rest}, unit);
        draw_screen(resources_, resources_.programs.get(detail::ScreenKey{ScreenPass::GATHER}), 1,
                    ScreenState::ADDED);
    }

    void divide() {
        const std::vector<Attachment> results = float_attachments(48, 5);
        set_views(resources_, batch_.views);
        set_frame_uniforms(resources_, bind_lights(resources_, scene_views_));
        targets_.bind(results);
        const GLuint unit = bind_inputs(resources_.gl, targets_,
                                        {attachment_of(Output::POSITION), attachment_of(Output::DEPTH),
                                         attachment_of(Output::BASE_COLOR), attachment_of(Output::NORMAL),
                                         attachment_of(Output::SPECULAR), attachment_of(Output::ROUGHNESS)});
        bind_inputs(resources_.gl, targets_, sums_, unit);
        draw_screen(resources_, resources_.programs.get(detail::ScreenKey{ScreenPass::DIVIDE}), 1,
                    ScreenState::ALL);
        bind_inputs(resources_.gl, targets_, results, detail::unit::gathered);
    }

    Resources& resources_;
    const ViewBatch& batch_;
    const SceneViews& scene_views_;
    Targets& targets_;
    Targets occluders_;
    Targets bounces_;
    std::vector<Attachment> sums_ = float_attachments(40, 8);
};

} // namespace

void gather_light(Resources& resources, const ViewBatch& batch, Targets& targets) {
    Gatherer(resources, batch, targets).run();
}

} // namespace burnish
