#include "passes/aov_pass.hpp"

#include "passes/color_pass.hpp"
#include "passes/drawing.hpp"

namespace burnish {
namespace {

constexpr Attachment aov_depth{0, GL_DEPTH_COMPONENT32F};

/// Every device has this many attachments.
constexpr std::size_t aovs_per_pass = 8;

std::vector<std::vector<Output>> split_into_passes(std::span<const Output> outputs) {
    std::vector<std::vector<Output>> passes;
    for (const Output output : enumerators<Output>()) {
        if (!is_label(output) || std::ranges::count(outputs, output) == 0) {
            continue;
        }
        if (passes.empty() || passes.back().size() == aovs_per_pass) {
            passes.emplace_back();
        }
        passes.back().push_back(output);
    }
    return passes;
}

std::span<const Program> programs_for(Resources& resources, const ViewBatch& batch,
                                      const SceneViews& scene_views, std::span<const Output> aovs) {
    PassKey key{.kind = PassKind::LABELS, .multi_view = batch.multi_view()};
    for (const Output aov : aovs) {
        key.labels.at(index_of(aov)) = true;
    }
    return scene_views.scene->gpu.programs(scene_views.scene->flat(), key, resources);
}

void clear(const Gl& gl, std::span<const Output> aovs) {
    constexpr std::array<GLfloat, 4> no_floats{};
    constexpr std::array<GLuint, 4> no_node{};
    constexpr std::array<GLint, 4> no_triangle{-1};
    for (GLint i = 0; i < std::ssize(aovs); ++i) {
        switch (format_of(aovs[i]).type) {
        case PixelType::UINT32: gl.ClearBufferuiv(GL_COLOR, i, no_node.data()); break;
        case PixelType::INT32: gl.ClearBufferiv(GL_COLOR, i, no_triangle.data()); break;
        default: gl.ClearBufferfv(GL_COLOR, i, no_floats.data());
        }
    }
    gl.DepthMask(GL_TRUE);
    gl.ClearBufferfv(GL_DEPTH, 0, no_floats.data());
}

} // namespace

Attachment attachment_of(Output output) {
    if (!is_label(output)) {
        return output == Output::COLOR ? color_attachment : radiance_attachment;
    }
    constexpr int first_aov_slot = 16;
    constexpr std::array<GLenum, 3> float_formats{GL_R32F, GL_RG32F, GL_RGBA32F};
    const int slot = first_aov_slot + static_cast<int>(output);
    switch (format_of(output).type) {
    case PixelType::UINT32: return {slot, GL_R32UI};
    case PixelType::INT32: return {slot, GL_R32I};
    default: return {slot, float_formats.at(format_of(output).channels - 1)};
    }
}

void prepare_aovs(Resources& resources, const ViewBatch& batch, std::span<const Output> outputs) {
    for (const std::vector<Output>& aovs : split_into_passes(outputs)) {
        for (const SceneViews& scene_views : batch.scenes) {
            programs_for(resources, batch, scene_views, aovs);
        }
    }
}

void draw_aovs(Resources& resources, const ViewBatch& batch, Targets& targets,
               std::span<const Output> outputs, RasterState state) {
    for (const std::vector<Output>& aovs : split_into_passes(outputs)) {
        std::vector<Attachment> attachments{aov_depth};
        std::ranges::transform(aovs, std::back_inserter(attachments), attachment_of);
        targets.bind(attachments);
        clear(resources.gl, aovs);
        for (const SceneViews& scene_views : batch.scenes) {
            const std::span<const Program> programs = programs_for(resources, batch, scene_views, aovs);
            begin_scene(resources, batch, scene_views, {});
            draw_meshes(resources, *scene_views.scene, scene_views.scene->visible,
                        scene_views.scene->visible.draws.opaque(), programs, state);
            draw_meshes(resources, *scene_views.scene, scene_views.scene->visible,
                        scene_views.scene->visible.draws.blended(), programs, state);
        }
    }
}

} // namespace burnish
