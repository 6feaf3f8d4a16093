#pragma once

#include "gl/objects.hpp"

#include <burnish/shading/detail/screen_shaders.hpp>
#include <burnish/shading/shader_key.hpp>

#include <unordered_map>

namespace burnish {

/// One program for each key, kept for the renderer's life. Throws `ShaderError` with the driver's log.
class Programs {
public:
    explicit Programs(Gl& gl) : gl_(gl) {}

    GLuint get(const ShaderKey& key);
    GLuint get(const detail::ScreenKey& key);

private:
    Gl& gl_;
    std::unordered_map<ShaderKey, GlObject, HashBytes> surfaces_;
    std::unordered_map<detail::ScreenKey, GlObject, HashBytes> screens_;
};

} // namespace burnish
