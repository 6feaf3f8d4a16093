#pragma once

#include "gpu/environments.hpp"
#include "gpu/geometry.hpp"
#include "gpu/pass_timers.hpp"
#include "gpu/programs.hpp"
#include "gpu/shadow_cache.hpp"
#include "gpu/targets.hpp"
#include "gpu/textures.hpp"
#include "plan/batching.hpp"
#include "trace/trace_resources.hpp"

namespace burnish {

/// Everything on the GPU that the scenes of one renderer share.
struct Resources {
    Resources(Gl& context, const RendererOptions& options)
        : gl(context), programs(gl, options), geometry(gl), textures(gl), environments(gl),
          shadow_cache(gl, shadow_budget_bytes), timers(gl, options.profile), trace(gl),
          frame_block(gl, sizeof(detail::FrameUniforms)),
          view_block(gl, sizeof(detail::ViewUniforms) * detail::max_views),
          shadow_view_block(gl, view_block.bytes()), shadow_sampler(make_sampler(gl)) {
        const GLuint name = shadow_sampler.name();
        gl.SamplerParameteri(name, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        gl.SamplerParameteri(name, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        gl.SamplerParameteri(name, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        gl.SamplerParameteri(name, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        gl.SamplerParameteri(name, GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
    }

    /// Before and after each call's uploads. The storage of what has died can be reused in between.
    void retire_dead(bool has_new_meshes) {
        programs.trim();
        geometry.retire_dead(has_new_meshes);
        textures.retire_dead();
        environments.free_dead();
        trace.free_dead();
    }
    void free_pooled() {
        geometry.free_pooled();
        textures.free_pooled();
    }

    Gl& gl;
    Programs programs;
    Geometry geometry;
    Textures textures;
    Environments environments;
    ShadowCache shadow_cache;
    PassTimers timers;
    TraceResources trace;
    GlBuffer frame_block;
    GlBuffer view_block;        ///< The views of the batch.
    GlBuffer shadow_view_block; ///< The view of one shadow map.
    GlObject shadow_sampler;
};

} // namespace burnish
