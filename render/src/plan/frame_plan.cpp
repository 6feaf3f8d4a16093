#include "plan/frame_plan.hpp"

namespace burnish {
namespace {

using enum Resource;

bool any_scene(const ViewBatch& batch, bool FlatScene::* flag) {
    return std::ranges::any_of(batch.scenes, [&](const SceneViews& views) { return views.scene->*flag; });
}

/// Whether `holds` is true of any draw group. It skips fully deferrable scenes, so `holds` must be false for
/// every deferrable group.
bool any_group(const ViewBatch& batch, bool (*holds)(const DrawGroup&)) {
    return std::ranges::any_of(batch.scenes, [&](const SceneViews& views) {
        return !views.scene->is_deferrable && std::ranges::any_of(views.scene->groups, holds);
    });
}

bool depends_on_order(const DrawGroup& group) {
    return is_layered(group) && group.key.transparency != TransparencyMode::ADDITIVE;
}

/// Blending needs linear light, and so does laying each view on a background of its own.
bool needs_linear_samples(const ViewBatch& batch) {
    const bool blends = any_scene(batch, &FlatScene::reads_color) || any_scene(batch, &FlatScene::blends);
    return batch.paths || batch.bloom > 0 || batch.photo || batch.defers_see_through() ||
           (blends && !batch.method.is_all_deferred()) ||
           std::ranges::any_of(
               batch.views, [&](const View& view) { return view.background != batch.views[0].background; });
}

bool is_shaded_aov(Output output) { return is_label(output) && !is_flow(output); }

bool is_all_traced(const ViewBatch& batch) { return batch.paths && batch.scenes.front().scene->is_traceable; }

/// Adds the light and shadow passes, and returns the inputs of the passes that shade forward.
std::vector<Resource> plan_lighting(FramePlan& plan, const ViewBatch& batch) {
    plan.passes.push_back({PassType::LIGHTS, {}, {LIGHT_TABLE}});
    if (std::ranges::none_of(batch.scenes, &SceneViews::has_shadows) || is_all_traced(batch) ||
        (batch.method.traces_shadows && !batch.method.is_mixed)) {
        return {DRAW_LIST, LIGHT_TABLE};
    }
    plan.passes.push_back({PassType::SHADOWS, {LIGHT_TABLE}, {SHADOW_MAPS}});
    return {DRAW_LIST, LIGHT_TABLE, SHADOW_MAPS};
}

void plan_tracing(FramePlan& plan, const std::vector<Resource>& samples) {
    plan.passes.push_back({PassType::TRACE, {RAY_SCENE, LIGHT_TABLE}, {PATH_SUMS}});
    plan.passes.push_back({PassType::DENOISE, {PATH_SUMS}, {DENOISED}});
    plan.passes.push_back({PassType::COMPOSITE, {PATH_SUMS, DENOISED}, samples});
}

void plan_deferred(FramePlan& plan, const ViewBatch& batch, const std::vector<Resource>& samples) {
    Pass& pass = plan.passes.emplace_back(Pass{PassType::DEFERRED, {RAY_SCENE, LIGHT_TABLE}, samples});
    if (batch.scenes.front().has_shadows() && !batch.method.traces_shadows) {
        pass.inputs.push_back(SHADOW_MAPS);
    }
    if (batch.occlusion_reach) {
        pass.inputs.push_back(AMBIENT_OCCLUSION);
    }
}

void plan_see_through(FramePlan& plan, const ViewBatch& batch, std::vector<Resource> inputs,
                      std::vector<Resource> samples) {
    if (any_scene(batch, &FlatScene::reads_color)) {
        plan.passes.push_back({PassType::SCENE_COLOR, samples, {inputs.emplace_back(SCENE_COLOR)}});
    }
    if (any_scene(batch, &FlatScene::reads_depth)) {
        plan.passes.push_back({PassType::SCENE_DEPTH, {DEPTH_SAMPLES}, {inputs.emplace_back(SCENE_DEPTH)}});
    }
    if (any_group(batch, may_be_solid)) {
        plan.passes.push_back({PassType::SOLID_DEPTH, {DRAW_LIST}, {DEPTH_SAMPLES}});
    }
    if (any_group(batch, depends_on_order)) {
        plan.passes.push_back(
            {PassType::PEEL, {DRAW_LIST, DEPTH_SAMPLES}, {inputs.emplace_back(LAYER_DEPTHS)}});
    }
    samples.push_back(DEPTH_SAMPLES);
    plan.passes.push_back({PassType::TRANSPARENT, inputs, samples});
}

/// The passes that draw meshes leave out those that are path traced or deferred.
void plan_surfaces(FramePlan& plan, const ViewBatch& batch, const std::vector<Resource>& samples) {
    std::vector<Resource> inputs = plan_lighting(plan, batch);
    if (is_all_traced(batch)) {
        plan_tracing(plan, samples);
        return;
    }
    if (batch.method.is_all_deferred()) {
        plan_deferred(plan, batch, samples);
        return;
    }
    if (batch.occlusion_reach) {
        inputs.push_back(AMBIENT_OCCLUSION);
    }
    std::vector<Resource> targets = samples;
    targets.push_back(DEPTH_SAMPLES);
    plan.passes.push_back({PassType::CLEAR, {}, targets});
    if (batch.external_depth != 0) {
        plan.passes.push_back({PassType::IMPORT_DEPTH, {EXTERNAL_DEPTH}, {DEPTH_SAMPLES}});
    }
    const bool is_forward = !batch.paths && !batch.method.is_deferred();
    if (!is_forward) {
        batch.paths ? plan_tracing(plan, samples) : plan_deferred(plan, batch, samples);
        plan.passes.push_back({PassType::DEPTH, {DRAW_LIST}, {DEPTH_SAMPLES}});
    }
    plan.passes.push_back({PassType::OPAQUE, inputs, targets});
    if (is_forward && std::ranges::any_of(batch.scenes, &SceneViews::shows_sky)) {
        plan.passes.push_back({PassType::SKY, {}, targets});
    }
    if (any_group(batch, [](const DrawGroup& group) { return group.key.is_see_through(); })) {
        plan_see_through(plan, batch, inputs, samples);
    }
}

void plan_color(FramePlan& plan, const ViewBatch& batch, bool wants_radiance, bool may_leave_samples) {
    constexpr Resource color = resource_of(Output::COLOR);
    plan.writes_display = !wants_radiance && !needs_linear_samples(batch);
    if (plan.writes_display && batch.shape.samples == 1) {
        plan_surfaces(plan, batch, {color});
        return;
    }
    Pass resolve{PassType::RESOLVE,
                 plan.writes_display ? std::vector{DISPLAY_SAMPLES} : std::vector{LIT_SAMPLES, UNLIT_SAMPLES},
                 {color}};
    plan_surfaces(plan, batch, resolve.inputs);
    if (plan.writes_display && batch.shape.supersampled && may_leave_samples) {
        plan.color = DISPLAY_SAMPLES;
        return;
    }
    if (batch.bloom > 0) {
        plan.passes.push_back({PassType::SCENE_COLOR, resolve.inputs, {SCENE_COLOR}});
        resolve.inputs.push_back(SCENE_COLOR);
    }
    if (wants_radiance) {
        resolve.outputs.push_back(resource_of(Output::RADIANCE));
    }
    plan.passes.push_back(std::move(resolve));
}

/// AOVs are drawn with one sample per pixel, since no MSAA sample lies at the pixel's centre.
void plan_forward_aovs(FramePlan& plan, const ViewBatch& batch, std::span<const Output> outputs) {
    constexpr std::size_t max_color_targets = 8; // Every device has this many.
    const Resource depth = batch.shape.samples == 1 ? DEPTH_SAMPLES : AOV_DEPTH;
    for (const Output output : enumerators<Output>()) {
        if (!is_shaded_aov(output) || std::ranges::count(outputs, output) == 0) {
            continue;
        }
        if (plan.passes.back().type != PassType::AOVS ||
            plan.passes.back().outputs.size() > max_color_targets) {
            plan.passes.push_back({PassType::AOVS, {DRAW_LIST}, {depth}});
        }
        plan.passes.back().outputs.push_back(resource_of(output));
    }
}

/// With one sample per pixel, the colour pass writes the first seven AOVs too. The rest get their own passes.
void plan_deferred_aovs(FramePlan& plan, const ViewBatch& batch, std::span<const Output> outputs) {
    constexpr int max_aov_images = 7; // Every device has eight images, and one is for the colour.
    std::size_t pass = std::ranges::find(plan.passes, PassType::DEFERRED, &Pass::type) - plan.passes.begin();
    int room = pass < plan.passes.size() && batch.shape.samples == 1 && !batch.defers_see_through()
                   ? max_aov_images
                   : 0;
    for (const Output output : enumerators<Output>()) {
        if (!is_shaded_aov(output) || std::ranges::count(outputs, output) == 0) {
            continue;
        }
        if (room == 0) {
            pass = plan.passes.size();
            plan.passes.push_back({PassType::DEFERRED_AOVS, {RAY_SCENE}, {}});
            room = max_aov_images;
        }
        plan.passes[pass].outputs.push_back(resource_of(output));
        --room;
    }
}

void plan_aovs(FramePlan& plan, const ViewBatch& batch, std::span<const Output> outputs) {
    batch.method.is_all_deferred() ? plan_deferred_aovs(plan, batch, outputs)
                                   : plan_forward_aovs(plan, batch, outputs);
}

void plan_occlusion(FramePlan& plan, const ViewBatch& batch) {
    const std::size_t first = plan.passes.size();
    const Output depth = batch.method.has_lens ? Output::DISTANCE : Output::DEPTH;
    plan_aovs(plan, batch, std::array{depth, Output::GEOMETRIC_NORMAL});
    plan.passes.push_back({PassType::OCCLUSION,
                           {resource_of(depth), resource_of(Output::GEOMETRIC_NORMAL)},
                           {NOISY_OCCLUSION}});
    plan.passes.push_back({PassType::BLUR_OCCLUSION, {NOISY_OCCLUSION}, {AMBIENT_OCCLUSION}});
    for (Pass& pass : std::span(plan.passes).subspan(first)) {
        pass.is_half_size = true;
    }
}

void plan_flow(FramePlan& plan, std::span<const Output> outputs) {
    Pass pass{PassType::FLOW, {resource_of(Output::ID), resource_of(Output::TRIANGLE)}, {}};
    for (const Output output : {Output::FLOW, Output::FLOW_VISIBLE}) {
        if (std::ranges::count(outputs, output) > 0) {
            pass.outputs.push_back(resource_of(output));
        }
    }
    if (!pass.outputs.empty()) {
        plan.passes.push_back(std::move(pass));
    }
}

} // namespace

FramePlan plan_frame(const ViewBatch& batch, std::span<const Output> outputs, bool may_leave_samples) {
    FramePlan plan;
    if (!batch.method.is_all_deferred()) {
        plan.passes.push_back({PassType::CULL, {}, {DRAW_LIST}});
    }
    if (batch.is_stacked()) {
        plan.passes.push_back({PassType::STACK, {}, {SCENE_STACK}});
    }
    if (!std::ranges::all_of(outputs, is_label)) {
        if (batch.occlusion_reach) {
            plan_occlusion(plan, batch);
        }
        plan_color(plan, batch, std::ranges::count(outputs, Output::RADIANCE) > 0, may_leave_samples);
    }
    std::vector<Output> aovs(outputs.begin(), outputs.end());
    if (std::ranges::any_of(outputs, is_flow)) {
        aovs.insert(aovs.end(), {Output::ID, Output::TRIANGLE});
    }
    plan_aovs(plan, batch, aovs);
    plan_flow(plan, outputs);
    return plan;
}

} // namespace burnish
