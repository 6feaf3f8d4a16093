#pragma once

#include "gl/objects.hpp"
#include "plan/frame_plan.hpp"

#include <list>
#include <map>
#include <memory>
#include <optional>
#include <vector>

namespace burnish {

/// The textures and framebuffers of one shape. Each is made when it is first used.
class Targets {
public:
    Targets(Gl& gl, const TargetShape& shape) : gl_(gl), shape_(shape) {}

    const TargetShape& shape() const { return shape_; }
    std::size_t bytes() const;

    /// The half-resolution targets, for SSAO.
    Targets& half();

    const GlTexture& texture(Resource target);
    /// For a compute shader to store to. It sees sRGB as plain bytes.
    void bind_image(GLuint unit, Resource target);
    /// The target in another format of the same size.
    GLuint view(Resource target, GLenum format);

    /// Draws into these from now on. Colours go to the shader's outputs in order, and depth may be anywhere
    /// among them. Without a layer, it is all.
    void bind(const std::vector<Resource>& targets, std::optional<int> layer = {});

    int peeled_layers = 0; ///< How many of `LAYER_DEPTHS` part one layer from the next.

private:
    TextureShape shape_of(Resource target) const;
    GlObject make_framebuffer_for(const std::vector<Resource>& targets, std::optional<int> layer);

    Gl& gl_;
    TargetShape shape_;
    std::map<Resource, GlTexture> textures_;
    std::map<std::pair<Resource, GLenum>, GlObject> views_;
    std::map<std::pair<std::vector<Resource>, std::optional<int>>, GlObject> framebuffers_;
    std::unique_ptr<Targets> half_;
};

/// Keeps the last few shapes, for callers whose cameras take turns.
class TargetPool {
public:
    explicit TargetPool(Gl& gl) : gl_(gl) {}

    Targets& get(const TargetShape& shape);

private:
    Gl& gl_;
    std::list<Targets> recent_;
};

} // namespace burnish
