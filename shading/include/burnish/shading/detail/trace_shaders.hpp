/// The shaders of the path tracer. Their files are in shaders/trace/.
#pragma once

#include <burnish/shading/pbr_shader_generator.hpp>

namespace burnish::detail {

/// What a scene holds, of the things that cost every path time.
struct TraceFeatures {
    bool environment = false;
    bool directional_lights = false;
    bool positional_lights = false;
    bool emitters = false;
    bool volumes = false;
    // For deferred shading.
    bool stacked = false;       ///< Whether rays may belong to different scenes of a stack.
    bool anti_aliased = false;  ///< Whether a pixel has four camera rays.
    bool keeps_shadows = false; ///< Whether a shadow ray keeps what has arrived, and adds it to no path.
    // For the kernels that start and end camera rays.
    bool lens = false;  ///< As in `PassKey`.
    bool photo = false; ///< Whether the background is a photograph.

    bool has_punctual_lights() const { return directional_lights || positional_lights; }
    /// A hit sends one shadow ray to each kind of light.
    int shadow_slots() const {
        return (environment ? 1 : 0) + (has_punctual_lights() ? 1 : 0) + (emitters ? 1 : 0);
    }
    bool operator==(const TraceFeatures&) const = default;
};

/// What is done with a hit.
enum class HitStage : std::uint8_t {
    PATH,   ///< Gathers light, and scatters the path.
    SHADOW, ///< Dims a shadow ray.
    FINISH, ///< Runs the finish hooks on a path's first hit.
    QUERY,  ///< Describes the surface.
};
constexpr auto enum_names(HitStage) { return names("path", "shadow", "finish", "query"); }

struct HitKey {
    SurfaceKey surface;
    HitStage stage = HitStage::PATH;
    bool posed = false; ///< Whether it reads captured corners, and not the mesh's own arrays.
    TraceFeatures features{};

    bool operator==(const HitKey&) const = default;
};

/// The compute shader that shades hits with a surface's own material and hooks.
std::string make_hit_source(const HitKey& key, const EffectStack& effects);

/// A surface's vertex stages, which write each corner of each triangle to a transform feedback buffer.
ShaderSource make_capture_source(const SurfaceKey& key, const EffectStack& effects);
/// The rows of one such corner. The first holds its position.
int captured_rows(const SurfaceKey& key, const EffectStack& effects);

/// The compute shaders that know no material.
enum class Kernel : std::uint8_t {
    GENERATE,
    REGENERATE,
    MISS,
    ACCUMULATE,
    FIND_HITS,
    TRACE_SHADOWS,
    SORT_HITS,
    CLEAR,
    DEMODULATE,
    BLUR_VARIANCE,
    DENOISE,
    FIND_FRAGMENTS,
    RESUME_FRAGMENTS,
    BUILD_TREES,
    POSE_WORLDS,
    FILL,
    PACK
};
constexpr auto enum_names(Kernel) {
    return names("generate", "regenerate", "miss", "accumulate", "find_hits", "trace_shadows", "sort_hits",
                 "clear", "demodulate", "blur_variance", "denoise", "find_fragments", "resume_fragments",
                 "build_trees", "pose_worlds", "fill", "pack");
}

struct KernelKey {
    Kernel kernel;
    TraceFeatures features{};

    bool operator==(const KernelKey&) const = default;
};

std::string make_kernel_source(const KernelKey& key);

} // namespace burnish::detail
