// From the sums of a traced picture to the linear targets.
#include "passes/passes.hpp"

#include "trace/oidn.hpp"
#include "trace/ray_scene.hpp"

namespace burnish {
namespace {

using detail::Kernel;

/// Runs the denoiser's shaders over the picture.
class Denoiser {
public:
    explicit Denoiser(const PassContext& context)
        : resources_(context.resources), gl_(resources_.gl), size_(context.batch.shape.size),
          images_(context.targets.texture(Resource::DENOISED)) {
        bind_samplers(gl_, context.targets, {Resource::PATH_SUMS, Resource::DENOISED});
        gl_.BindImageTexture(0, images_.name(), 0, GL_TRUE, 0, GL_WRITE_ONLY, GL_RGBA32F);
    }

    void demodulate() { run(Kernel::DEMODULATE, std::nullopt); }

    /// The signal goes back and forth between its two layers, and after six steps is in the first again.
    void filter(int layer) {
        run(Kernel::BLUR_VARIANCE, glm::ivec3(layer, layer + 1, 0));
        for (int level = 0; level < 5; ++level) {
            run(Kernel::DENOISE, glm::ivec3(layer + 1 - level % 2, layer + level % 2, level));
        }
    }

    void filter_light_with_oidn() {
        std::vector<glm::vec4> light = read(detail::denoise_layer::light);
        std::vector<glm::vec4> albedo = read(detail::denoise_layer::albedo);
        std::vector<glm::vec4> normal = read(detail::denoise_layer::normal);
        const std::vector<glm::vec4> factors = albedo;
        for (std::size_t i = 0; i < light.size(); ++i) {
            light[i] = glm::max(light[i] * factors[i], 0.0f);
            albedo[i] = glm::min(albedo[i], 1.0f);
            normal[i] = glm::clamp(normal[i], -1.0f, 1.0f);
        }
        denoise_with_oidn(size_, light, albedo, normal);
        for (std::size_t i = 0; i < light.size(); ++i) {
            light[i] /= glm::max(factors[i], 1e-6f);
        }
        gl_.TextureSubImage3D(images_.name(), 0, 0, 0, detail::denoise_layer::light, size_.width,
                              size_.height, 1, GL_RGBA, GL_FLOAT, light.data());
    }

private:
    void run(Kernel kernel, const std::optional<glm::ivec3>& stage) {
        gl_.UseProgram(resources_.programs.get(detail::KernelKey{kernel}));
        if (stage) {
            gl_.Uniform3i(0, stage->x, stage->y, stage->z);
        }
        gl_.DispatchCompute((size_.width + 7) / 8, (size_.height + 7) / 8, 1);
        finish_writes(gl_);
    }

    std::vector<glm::vec4> read(int layer) const {
        std::vector<glm::vec4> texels(size_.area());
        gl_.GetTextureSubImage(images_.name(), 0, 0, 0, layer, size_.width, size_.height, 1, GL_RGBA,
                               GL_FLOAT, static_cast<GLsizei>(texels.size() * sizeof(glm::vec4)),
                               texels.data());
        return texels;
    }

    Resources& resources_;
    Gl& gl_;
    Size size_;
    const GlTexture& images_;
};

} // namespace

void denoise_pass(const PassContext& context) {
    const Denoise denoise = context.batch.path_settings().denoise;
    context.resources.trace.set_uniforms(picture_uniforms(context.batch));
    Denoiser denoiser(context);
    denoiser.demodulate();
    if (denoise == Denoise::ON) {
        denoiser.filter(detail::denoise_layer::light);
    } else if (denoise == Denoise::OIDN) {
        denoiser.filter_light_with_oidn();
    }
    if (denoise != Denoise::OFF && context.batch.scenes.front().resources->rays->has_catchers()) {
        denoiser.filter(detail::denoise_layer::catcher);
    }
}

void composite_pass(const PassContext& context) {
    context.resources.trace.set_uniforms(picture_uniforms(context.batch));
    set_frame_uniforms(context.resources, batch_uniforms(context.batch, context.plan));
    draw_screen(context.resources, context.programs.screen, 1, ScreenState::REPLACE);
}

} // namespace burnish
