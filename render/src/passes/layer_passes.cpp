// See-through surfaces, in each pixel's own order. Depth peeling finds the layers from the front, and they
// are then drawn from the back, so that glass can look at all that lies behind it.
#include "passes/passes.hpp"

namespace burnish {
namespace {

/// The number of depth-peeling layers. A large picture gets fewer, so that their depth buffers fit in 512 MB.
int max_layers_for(const TargetShape& shape) {
    constexpr std::size_t budget = (std::size_t{512} << 20U) / sizeof(float);
    return static_cast<int>(
        std::clamp<std::size_t>(budget / (shape.size.area() * shape.samples), 2, max_peeled_layers));
}

/// Binds the two depth buffers that bound a peeled layer. An unused one must still be a real texture, and not
/// the one being drawn to.
void bind_bounds(const PassContext& context, Resource nearer, Resource farther) {
    bind_samplers(context.resources.gl, context.targets, {nearer, farther}, detail::unit::layer_depths);
}

VisibleDraws layered_draws(const PassContext& context, Peeling peeling, bool has_nearer, bool has_farther) {
    return {
        color_state(context.batch), DrawPhase::LAYERED, DrawPhase::LAYERED, peeling, has_nearer, has_farther};
}

/// Returns whether the layer holds any sample.
bool peel_layer(const PassContext& context, int layer, const GlObject& query) {
    const Gl& gl = context.resources.gl;
    // After glClear of two further depth buffers, NVIDIA's driver 580 may let every fragment pass the test
    // against the first one.
    gl.ClearTexImage(context.targets.texture(layer_depths(layer)).name(), 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                     nullptr);
    context.targets.bind({layer_depths(layer)});
    bind_bounds(context, layer > 0 ? layer_depths(layer - 1) : Resource::DEPTH_SAMPLES,
                Resource::DEPTH_SAMPLES);
    gl.BeginQuery(GL_ANY_SAMPLES_PASSED, query.name());
    draw_visible(context, layered_draws(context, Peeling::LAYER, layer > 0, true));
    gl.EndQuery(GL_ANY_SAMPLES_PASSED);
    GLuint has_samples = GL_FALSE;
    gl.GetQueryObjectuiv(query.name(), GL_QUERY_RESULT, &has_samples);
    return has_samples != GL_FALSE;
}

void refresh_scene_color(const PassContext& context) {
    context.targets.bind({Resource::SCENE_COLOR});
    bind_samplers(context.resources.gl, context.targets, {Resource::LIT_SAMPLES, Resource::UNLIT_SAMPLES});
    scene_color_pass(context);
    context.targets.bind(context.pass.outputs);
}

} // namespace

// The depth is pushed back a little, so that the surface's own colour passes the test however it is rounded.
void solid_depth_pass(const PassContext& context) {
    const Gl& gl = context.resources.gl;
    bind_bounds(context, Resource::LAYER_DEPTHS, Resource::LAYER_DEPTHS);
    gl.Enable(GL_POLYGON_OFFSET_FILL);
    gl.PolygonOffset(-1.0f / 64, -16);
    draw_visible(context, layered_draws(context, Peeling::SOLID_PARTS, false, false));
    gl.Disable(GL_POLYGON_OFFSET_FILL);
}

// The last layer takes all that is left, and so needs no depth of its own.
void peel_pass(const PassContext& context) {
    const GlObject query = make_query(context.resources.gl, GL_ANY_SAMPLES_PASSED);
    const int max_layers = max_layers_for(context.batch.shape);
    int layers = 0;
    while (layers < max_layers && peel_layer(context, layers, query)) {
        ++layers;
    }
    context.targets.peeled_layers = layers == max_layers ? layers : std::max(layers - 1, 0);
}

void transparent_pass(const PassContext& context) {
    const int last = context.pass.reads(Resource::LAYER_DEPTHS) ? context.targets.peeled_layers : 0;
    for (int layer = last; layer >= 0; --layer) {
        if (layer < last && context.pass.reads(Resource::SCENE_COLOR)) {
            refresh_scene_color(context);
        }
        bind_bounds(context, layer_depths(std::max(layer - 1, 0)), layer_depths(layer < last ? layer : 0));
        draw_visible(context, layered_draws(context, Peeling::NONE, layer > 0, layer < last));
    }
    draw_visible(context, {color_state(context.batch), DrawPhase::OVERLAY});
}

} // namespace burnish
