#pragma once

#include "gl/objects.hpp"

#include <burnish/shading/detail/deferred_shaders.hpp>
#include <burnish/shading/detail/screen_shaders.hpp>
#include <burnish/shading/detail/trace_shaders.hpp>
#include <burnish/shading/pbr_shader_generator.hpp>

#include <set>
#include <unordered_map>
#include <unordered_set>

namespace burnish {

/// Compiles and links. The effects are those in the source, and serve to explain an error.
GlObject make_program(Gl& gl, const ShaderSource& source, const detail::EffectStack& effects = {});

using Program = std::shared_ptr<const GlObject>;

/// One program for each source. Throws `ShaderError` with the driver's log.
class Programs {
public:
    Programs(Gl& gl, RendererOptions options) : gl_(gl), options_(std::move(options)) {}

    /// If the options say so, effects that do not compile are left out, with one warning.
    Program get(const ShaderKey& key, const detail::EffectStack& effects);
    Program get(const detail::HitKey& key, const detail::EffectStack& effects);
    Program get(const detail::FragmentKey& key, const detail::EffectStack& effects);
    Program get_capture(const SurfaceKey& key, const detail::EffectStack& effects);
    GLuint get(const detail::ScreenKey& key);
    GLuint get(const detail::KernelKey& key);

    /// Frees the unused programs once there are many, since a caller can create new effects without end.
    void trim();

private:
    Program program_for(const ShaderSource& source, const detail::EffectStack& effects);
    Program program_for(const std::string& compute_source, const detail::EffectStack& effects);
    /// `make_source` takes the effects, which on the second try have no hooks.
    template <class MakeSource>
    Program first_that_compiles(SurfaceKey surface, detail::EffectStack effects, MakeSource make_source);

    Gl& gl_;
    RendererOptions options_;
    std::unordered_map<detail::Digest, Program, HashBytes> programs_;
    std::unordered_map<ShaderKey, std::weak_ptr<const GlObject>, HashBytes> surfaces_;
    std::unordered_map<detail::HitKey, std::weak_ptr<const GlObject>, HashBytes> hits_;
    std::unordered_map<detail::ScreenKey, Program, HashBytes> screens_;
    std::unordered_map<detail::KernelKey, Program, HashBytes> kernels_;
    std::size_t held_at_last_trim_ = 0;
    std::unordered_set<SurfaceKey, HashBytes> broken_; ///< The surfaces that are drawn without their effects.
    std::set<detail::Digest> reported_;                ///< The stacks of effects that have had their warning.
};

} // namespace burnish
