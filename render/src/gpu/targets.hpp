#pragma once

#include "gl/objects.hpp"

#include <list>
#include <map>
#include <optional>
#include <vector>

namespace burnish {

/// Each view of a pass is a layer.
struct TargetShape {
    Size size;
    int layers = 1;
    int samples = 1;
    bool supersampled = false; ///< Then the four samples are pixels of a target twice as wide and high.

    bool operator==(const TargetShape&) const = default;
};

/// One texture of a set of targets.
struct Attachment {
    int slot; ///< Tells apart attachments of the same format.
    GLenum format;
    bool multisampled = false;
    bool mipmapped = false;

    auto operator<=>(const Attachment&) const = default;
};

/// The textures and framebuffers of one shape. Each is made when it is first used.
class Targets {
public:
    Targets(Gl& gl, const TargetShape& shape) : gl_(gl), shape_(shape) {}

    const TargetShape& shape() const { return shape_; }
    std::size_t bytes() const;

    const GlTexture& texture(const Attachment& attachment);
    /// Of an sRGB attachment, for a compute shader to store to.
    GLuint plain_view(const Attachment& attachment);

    /// Draws into these from now on. Colours go to the shader's outputs in order, and a format of
    /// GL_NONE skips one. Depth may be anywhere among them. Without a layer, it is all.
    void bind(const std::vector<Attachment>& attachments, std::optional<int> layer = {});

private:
    Size size_of(const Attachment& attachment) const;
    GlObject make_framebuffer_for(const std::vector<Attachment>& attachments, std::optional<int> layer);

    Gl& gl_;
    TargetShape shape_;
    std::map<Attachment, GlTexture> textures_;
    std::map<Attachment, GlObject> views_;
    std::map<std::pair<std::vector<Attachment>, std::optional<int>>, GlObject> framebuffers_;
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
