// A renderer in a context that is not its own. The library's internal classes play the host.
#include <burnish/burnish.hpp>

#include "gl/context.hpp"
#include "gl/objects.hpp"

#include <gmock/gmock.h>

namespace burnish {
namespace {

using testing::ElementsAre;

class Host : public testing::TestWithParam<GLenum> {
public:
    void SetUp() override {
        gl.NamedFramebufferTexture(framebuffer.name(), GL_COLOR_ATTACHMENT0, color.name(), 0);
        gl.NamedFramebufferTexture(framebuffer.name(), GL_DEPTH_ATTACHMENT, depth.name(), 0);
        gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
        camera->set_position({0, 0, 5});
    }

    /// A square that faces the camera, and fills the upper half of its picture.
    void add_square(const RenderState& state, float z) {
        scene->add(Node::create("", Mesh::plane(2)))
            ->set_euler(0, 90)
            .set_position({0, 1, z})
            .set_state(state);
    }

    void clear(float to_depth) const {
        gl.ClearColor(0, 0, 1, 1);
        gl.ClearDepth(to_depth);
        gl.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    }

    std::array<std::uint8_t, 4> color_at(int x, int y) const {
        std::array<std::uint8_t, 4> value{};
        gl.ReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, value.data());
        return value;
    }

    float depth_at(int x, int y) const {
        float value = 0;
        gl.ReadPixels(x, y, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &value);
        return value;
    }

    std::unique_ptr<Context> context = Context::open("auto");
    Context::Binding binding{*context};
    Gl& gl = context->gl();
    GlTexture color{gl, {.size = 32}};
    GlTexture depth{gl, {.format = GetParam(), .size = 32}};
    GlObject framebuffer = make_framebuffer(gl);
    Renderer renderer = Renderer::from_current_context(Egl::get().get_proc_address);
    std::shared_ptr<Scene> scene = Scene::create();
    std::shared_ptr<Camera> camera = Camera::orthographic(2, 1, 9);
    DrawOptions options{.framebuffer = framebuffer.name(), .viewport = {16, 8, 16, 16}, .clear = false};
};

INSTANTIATE_TEST_SUITE_P(DepthFormats, Host,
                         testing::Values(GL_DEPTH_COMPONENT16, GL_DEPTH24_STENCIL8, GL_DEPTH_COMPONENT32F));

TEST_P(Host, GetsColourAndOrdinaryDepthInItsViewport) {
    add_square(presets::flat({1, 0, 0, 1}), 2);
    clear(0.9f);
    renderer.draw(*scene, *camera, options);
    EXPECT_THAT(color_at(20, 20), ElementsAre(255, 0, 0, 255));
    EXPECT_NEAR(depth_at(20, 20), (3.0 - 1) / (9 - 1), 1e-4);
    EXPECT_THAT(color_at(20, 12), ElementsAre(0, 0, 255, 255));
    EXPECT_NEAR(depth_at(20, 12), 0.9, 1e-4);

    options.clear = true;
    renderer.draw(*scene, *camera, options);
    EXPECT_THAT(color_at(20, 12), ElementsAre(0, 0, 0, 0));
    EXPECT_EQ(depth_at(20, 12), 1);
    EXPECT_THAT(color_at(15, 20), ElementsAre(0, 0, 255, 255));
}

TEST_P(Host, HidesWhatLiesBehindItAndShowsThroughWhatBlends) {
    add_square(presets::flat({0, 1, 0, 1}), -2);
    add_square(presets::flat({1, 0, 0, 0.2f}), 2);
    clear(0.5f);
    renderer.draw(*scene, *camera, options);
    EXPECT_THAT(color_at(20, 20), ElementsAre(51, 0, 204, 255));
    EXPECT_NEAR(depth_at(20, 20), 0.5, 1e-4);
}

TEST_P(Host, ItsStateNeitherMattersNorChanges) {
    Image pixels(2, 4, PixelType::UINT8);
    std::ranges::fill(pixels.bytes(), std::byte{255});
    add_square(presets::textured(Texture::create(pixels)), 0);
    options.clear = true;
    const Image expected = Renderer().render(*scene, *camera, {.size = 16}).get_color();

    const std::array<GLenum, 6> switches{GL_SCISSOR_TEST, GL_RASTERIZER_DISCARD, GL_FRAMEBUFFER_SRGB,
                                         GL_BLEND,        GL_COLOR_LOGIC_OP,     GL_SAMPLE_COVERAGE};
    std::ranges::for_each(switches, gl.Enable);
    const GlBuffer buffer(gl, 16);
    gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer.name());
    gl.PixelStorei(GL_UNPACK_ROW_LENGTH, 7);
    gl.Scissor(0, 0, 1, 1);
    gl.SampleCoverage(0, GL_FALSE);
    gl.Viewport(1, 2, 3, 4);
    gl.ColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    gl.PolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    gl.DepthRange(0.5, 0.6);
    gl.Enable(0); // An error that the host has not read.
    Renderer::from_current_context(Egl::get().get_proc_address).draw(*scene, *camera, options);

    EXPECT_TRUE(std::ranges::all_of(switches, gl.IsEnabled));
    EXPECT_FALSE(gl.IsEnabled(GL_DEPTH_TEST));
    EXPECT_EQ(gl.integer(GL_UNPACK_ROW_LENGTH), 7);
    EXPECT_EQ(gl.integer(GL_DRAW_FRAMEBUFFER_BINDING), framebuffer.name());
    EXPECT_EQ(gl.integer(GL_CLIP_DEPTH_MODE), GL_NEGATIVE_ONE_TO_ONE);
    std::array<GLint, 4> viewport{};
    gl.GetIntegerv(GL_VIEWPORT, viewport.data());
    EXPECT_THAT(viewport, ElementsAre(1, 2, 3, 4));
    gl.Disable(GL_FRAMEBUFFER_SRGB);
    for (int channel = 0; channel < 4; ++channel) {
        EXPECT_NEAR(color_at(20, 20).at(channel), expected.at<std::uint8_t>(4, 3, channel), 1);
    }
}

TEST_P(Host, MistakesAreRefused) {
    EXPECT_THROW(renderer.draw(*scene, *Camera::perspective(), options), std::invalid_argument);
    EXPECT_THROW(renderer.draw(*scene, *camera, {.framebuffer = 999, .viewport = options.viewport}),
                 std::invalid_argument);
    EXPECT_THAT([&] { renderer.draw(*scene, *camera, {.framebuffer = options.framebuffer}); },
                testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr("viewport")));
    EXPECT_THROW(Renderer().draw(*scene, *camera, options), std::invalid_argument);
}

} // namespace
} // namespace burnish
