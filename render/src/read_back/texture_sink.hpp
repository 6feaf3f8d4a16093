#pragma once

#include "gpu/resources.hpp"
#include "read_back/sink.hpp"

namespace burnish {

/// Leaves one view's colour on the device, in place of a texture's pixels.
class TextureSink final : public Sink {
public:
    TextureSink(Resources& resources, std::shared_ptr<const TextureImage> image)
        : resources_(resources), image_(std::move(image)) {}

    void receive(Targets& targets, ViewRange) override {
        const GLuint render_target = resources_.textures.begin_render_to(image_).name();
        const auto [width, height] = targets.shape().size;
        resources_.gl.CopyImageSubData(targets.texture(resource_of(Output::COLOR)).name(),
                                       GL_TEXTURE_2D_ARRAY, 0, 0, 0, 0, render_target, GL_TEXTURE_2D, 0, 0, 0,
                                       0, width, height, 1);
        resources_.gl.GenerateTextureMipmap(render_target);
    }

private:
    Resources& resources_;
    std::shared_ptr<const TextureImage> image_;
};

} // namespace burnish
