#include "gl/external_state.hpp"

#include <burnish/shading/detail/uniforms.hpp>

#include <array>
#include <tuple>

namespace burnish {

template <class... Values, class... Names>
void ExternalState::keep(void (*setter)(Values...), Names... names) {
    undo_.emplace_back(std::bind_front(setter, static_cast<Values>(gl_.integer(names))...));
}

template <class Value, class... Others>
void ExternalState::keep_all(void (*setter)(Value, Others...), GLenum name) {
    std::array<GLdouble, 4> read{};
    gl_.GetDoublev(name, read.data());
    std::array<Value, 1 + sizeof...(Others)> values{};
    std::copy_n(read.begin(), values.size(), values.begin());
    undo_.emplace_back([=] { std::apply(setter, values); });
}

template <class Value>
void ExternalState::replace(void (*setter)(GLenum, Value), GLenum target, GLenum name, GLint value) {
    undo_.emplace_back(std::bind_front(setter, target, static_cast<Value>(gl_.integer(name))));
    setter(target, value);
}

ExternalState::ExternalState(const Gl& gl) : gl_(gl) {
    gl.take_error();
    keep(gl.UseProgram, GL_CURRENT_PROGRAM);
    keep(gl.BindVertexArray, GL_VERTEX_ARRAY_BINDING);
    keep_all(gl.Viewport, GL_VIEWPORT);
    keep_all(gl.ClearColor, GL_COLOR_CLEAR_VALUE);
    keep_all(gl.ClearDepth, GL_DEPTH_CLEAR_VALUE);
    replace(gl.BindFramebuffer, GL_DRAW_FRAMEBUFFER, GL_DRAW_FRAMEBUFFER_BINDING, 0);
    replace(gl.BindBuffer, GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING, 0);
    replace(gl.BindBuffer, GL_DRAW_INDIRECT_BUFFER, GL_DRAW_INDIRECT_BUFFER_BINDING, 0);
    replace(gl.BindBuffer, GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING, 0);
    replace(gl.BindTransformFeedback, GL_TRANSFORM_FEEDBACK, GL_TRANSFORM_FEEDBACK_BINDING, 0);
    reset_switches();
    reset_transfers();
    reset_pipeline();
    unbind_samplers();
}

ExternalState::~ExternalState() {
    unbind_samplers();
    for (const std::function<void()>& undo : undo_) {
        undo();
    }
}

void ExternalState::reset_switches() {
    const auto reset = [&](GLenum name) {
        undo_.emplace_back(std::bind_front(gl_.IsEnabled(name) ? gl_.Enable : gl_.Disable, name));
        gl_.set_enabled(name, name == GL_MULTISAMPLE);
    };
    for (const GLenum name : {GL_BLEND,
                              GL_COLOR_LOGIC_OP,
                              GL_CULL_FACE,
                              GL_DEPTH_CLAMP,
                              GL_DEPTH_TEST,
                              GL_DITHER,
                              GL_FRAMEBUFFER_SRGB,
                              GL_LINE_SMOOTH,
                              GL_MULTISAMPLE,
                              GL_POLYGON_OFFSET_FILL,
                              GL_POLYGON_SMOOTH,
                              GL_PRIMITIVE_RESTART,
                              GL_PROGRAM_POINT_SIZE,
                              GL_RASTERIZER_DISCARD,
                              GL_SAMPLE_ALPHA_TO_COVERAGE,
                              GL_SAMPLE_ALPHA_TO_ONE,
                              GL_SAMPLE_COVERAGE,
                              GL_SAMPLE_MASK,
                              GL_SAMPLE_SHADING,
                              GL_SCISSOR_TEST,
                              GL_STENCIL_TEST}) {
        reset(name);
    }
    for (GLenum plane = GL_CLIP_DISTANCE0; plane <= GL_CLIP_DISTANCE7; ++plane) {
        reset(plane);
    }
}

void ExternalState::reset_transfers() {
    replace(gl_.BindBuffer, GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING, 0);
    replace(gl_.BindBuffer, GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING, 0);
    for (const GLenum name : {GL_PACK_ALIGNMENT, GL_UNPACK_ALIGNMENT}) {
        replace(gl_.PixelStorei, name, name, 4);
    }
    for (const GLenum name :
         {GL_PACK_SWAP_BYTES, GL_PACK_ROW_LENGTH, GL_PACK_IMAGE_HEIGHT, GL_PACK_SKIP_PIXELS,
          GL_PACK_SKIP_ROWS, GL_PACK_SKIP_IMAGES, GL_UNPACK_SWAP_BYTES, GL_UNPACK_ROW_LENGTH,
          GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS}) {
        replace(gl_.PixelStorei, name, name, 0);
    }
}

void ExternalState::reset_pipeline() {
    keep(gl_.ClipControl, GL_CLIP_ORIGIN, GL_CLIP_DEPTH_MODE);
    keep(gl_.CullFace, GL_CULL_FACE_MODE);
    keep(gl_.FrontFace, GL_FRONT_FACE);
    keep(gl_.DepthFunc, GL_DEPTH_FUNC);
    keep(gl_.DepthMask, GL_DEPTH_WRITEMASK);
    keep(gl_.BlendFuncSeparate, GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA, GL_BLEND_DST_ALPHA);
    keep(gl_.BlendEquationSeparate, GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA);
    gl_.BlendEquation(GL_FUNC_ADD);
    keep_all(gl_.ColorMask, GL_COLOR_WRITEMASK);
    gl_.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    keep_all(gl_.DepthRange, GL_DEPTH_RANGE);
    gl_.DepthRange(0, 1);
    std::array<GLfloat, 2> offset{};
    gl_.GetFloatv(GL_POLYGON_OFFSET_FACTOR, offset.data());
    gl_.GetFloatv(GL_POLYGON_OFFSET_UNITS, &offset[1]);
    undo_.emplace_back(std::bind_front(gl_.PolygonOffset, offset[0], offset[1]));
    keep_all(gl_.LineWidth, GL_LINE_WIDTH);
    gl_.LineWidth(1);
    keep_all(gl_.PointSize, GL_POINT_SIZE);
    gl_.PointSize(1);
    replace(gl_.PatchParameteri, GL_PATCH_VERTICES, GL_PATCH_VERTICES, 3);

    std::array<GLint, 2> modes{}; // Some drivers give one for each side.
    gl_.GetIntegerv(GL_POLYGON_MODE, modes.data());
    undo_.emplace_back(std::bind_front(gl_.PolygonMode, GL_FRONT_AND_BACK, modes[0]));
    gl_.PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

/// A sampler that one side left would override the settings of the other's texture.
void ExternalState::unbind_samplers() const {
    gl_.BindSamplers(0, detail::unit::first_map + detail::max_samplers, nullptr);
}

} // namespace burnish
