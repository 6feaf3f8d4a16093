#pragma once

#include "gl/objects.hpp"

#include <burnish/shading/detail/screen_shaders.hpp>
#include <burnish/shading/pbr_shader_generator.hpp>

#include <set>
#include <unordered_map>

namespace burnish {

/// Compiles and links. The effects are those in the source, and serve to explain an error.
GlObject make_program(Gl& gl, const ShaderSource& source, const detail::EffectStack& effects = {});

/// One program for each source, kept for the renderer's life. Throws `ShaderError` with the driver's log.
class Programs {
public:
    Programs(Gl& gl, RendererOptions options) : gl_(gl), options_(std::move(options)) {}

    /// If the options say so, effects that do not compile are left out, with one warning.
    GLuint get(const ShaderKey& key, const detail::EffectStack& effects);
    GLuint get(const detail::ScreenKey& key);

private:
    GLuint program_for(const ShaderSource& source, const detail::EffectStack& effects);
    GLuint first_that_compiles(const ShaderKey& key, detail::EffectStack effects);

    Gl& gl_;
    RendererOptions options_;
    std::unordered_map<detail::Digest, GlObject, HashBytes> programs_;
    std::unordered_map<ShaderKey, GLuint, HashBytes> surfaces_;
    std::unordered_map<detail::ScreenKey, GLuint, HashBytes> screens_;
    std::set<detail::Digest> broken_; ///< Stacks of effects.
};

} // namespace burnish
