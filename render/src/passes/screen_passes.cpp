// The passes that cover the whole target, and know no scene.
#include "passes/passes.hpp"

#include <burnish/core/color.hpp>
#include <burnish/shading/detail/screen_shaders.hpp>

namespace burnish {
namespace {

void cover_targets(const PassContext& context, ScreenState state) {
    bind_photo(context.resources, context.batch);
    set_frame_uniforms(context.resources, batch_uniforms(context.batch, context.plan));
    draw_screen(context.resources, context.programs.screen, context.batch.view_count(), state);
}

} // namespace

// A display colour is rounded to the bytes that it must come out as.
glm::vec4 clear_color(const ViewBatch& batch, const FramePlan& plan) {
    glm::vec4 color = plan.writes_display ? batch.views[0].background : glm::vec4(0);
    for (int c = 0; c < 3; ++c) {
        color[c] = linear_to_srgb(color[c]);
    }
    return glm::round(color * 255.0f) / 255.0f;
}

void bind_photo(Resources& resources, const ViewBatch& batch) {
    if (batch.photo) {
        resources.gl.BindTextureUnit(detail::unit::photo, resources.textures.texture_for(batch.photo->image));
        resources.gl.BindSampler(detail::unit::photo,
                                 resources.textures.sampler_for(batch.photo->image.options));
    }
}

void clear_pass(const PassContext& context) {
    clear_targets(context.resources.gl, clear_color(context.batch, context.plan));
}

void import_depth_pass(const PassContext& context) {
    context.resources.gl.BindTextureUnit(detail::unit::scene_depth, context.batch.external_depth);
    cover_targets(context, ScreenState::REPLACE_WITH_DEPTH);
}

void scene_color_pass(const PassContext& context) {
    cover_targets(context, ScreenState::REPLACE);
    context.resources.gl.GenerateTextureMipmap(context.targets.texture(Resource::SCENE_COLOR).name());
}

void screen_pass(const PassContext& context) { cover_targets(context, ScreenState::REPLACE); }

void resolve_pass(const PassContext& context) {
    const Gl& gl = context.resources.gl;
    const ViewBatch& batch = context.batch;
    if (!gl.profile.resolves_in_compute) {
        cover_targets(context, ScreenState::REPLACE);
        return;
    }
    set_frame_uniforms(context.resources, batch_uniforms(batch, context.plan));
    bind_photo(context.resources, batch);
    gl.UseProgram(context.programs.screen);
    context.targets.bind_image(0, resource_of(Output::COLOR));
    if (const Resource radiance = resource_of(Output::RADIANCE); context.pass.writes(radiance)) {
        context.targets.bind_image(1, radiance);
    }
    const auto groups = [](int pixels) { return (pixels + detail::group_side - 1) / detail::group_side; };
    gl.DispatchCompute(groups(batch.shape.size.width), groups(batch.shape.size.height), batch.view_count());
    gl.MemoryBarrier(GL_ALL_BARRIER_BITS);
}

} // namespace burnish
