/// A frame as plain data: its passes in order, each with what it reads and writes. docs/architecture.md has
/// the same as a table.
#pragma once

#include "plan/view_batch.hpp"

#include <burnish/shading/output.hpp>

#include <utility>

namespace burnish {

/// See-through surfaces behind this many others are drawn in the order of their nodes.
inline constexpr int max_peeled_layers = 8;

/// What passes hand to each other.
enum class Resource : std::uint8_t {
    // Per-scene resources.
    DRAW_LIST,
    LIGHT_TABLE,
    SHADOW_MAPS,
    RAY_SCENE,   ///< The instances as hits name them, their BVHs, and the emitters.
    SCENE_STACK, ///< The rows of scenes that are alike, in place of one scene's, and a BVH for each.
    // The application's depth buffer.
    EXTERNAL_DEPTH,
    // Render targets, with a layer for each view.
    DEPTH_SAMPLES,
    LAYER_DEPTHS, ///< The depth of the nearest peeled layer. The layers behind it follow.
    LAST_LAYER_DEPTHS = LAYER_DEPTHS + max_peeled_layers - 1,
    DISPLAY_SAMPLES, ///< Tone-mapped sRGB bytes.
    LIT_SAMPLES,     ///< Linear and premultiplied.
    UNLIT_SAMPLES,   ///< Display colours, which stay out of the tone mapping.
    SCENE_COLOR,     ///< What has been drawn so far, with mipmaps.
    SCENE_DEPTH,
    AOV_DEPTH,
    NOISY_OCCLUSION,
    AMBIENT_OCCLUSION, ///< Passes of the full size read it from the targets of half the size.
    PATH_SUMS,         ///< What the paths of each pixel have gathered. Its layers are those of `sum_layer`.
    DENOISED,          ///< Its layers are those of `denoise_layer`.
    FIRST_OUTPUT,      ///< One follows for each `Output`.
};

constexpr Resource resource_of(Output output) {
    return static_cast<Resource>(static_cast<std::size_t>(Resource::FIRST_OUTPUT) + index_of(output));
}
/// Nothing for a resource that no caller gets.
constexpr std::optional<Output> output_of(Resource resource) {
    const int index = static_cast<int>(resource) - static_cast<int>(Resource::FIRST_OUTPUT);
    return index >= 0 && std::cmp_less(index, enum_count<Output>) ? std::optional(static_cast<Output>(index))
                                                                  : std::nullopt;
}
constexpr Resource layer_depths(int layer) {
    return static_cast<Resource>(static_cast<int>(Resource::LAYER_DEPTHS) + layer);
}
constexpr bool is_target(Resource resource) { return resource >= Resource::DEPTH_SAMPLES; }

enum class PassType : std::uint8_t {
    CULL,
    LIGHTS,
    SHADOWS,
    OCCLUSION,
    BLUR_OCCLUSION,
    CLEAR,
    IMPORT_DEPTH,
    OPAQUE,
    SKY,
    STACK,
    DEFERRED,
    TRACE,
    DENOISE,
    COMPOSITE,
    DEPTH,
    SCENE_COLOR,
    SCENE_DEPTH,
    SOLID_DEPTH,
    PEEL,
    TRANSPARENT,
    RESOLVE,
    AOVS,
    DEFERRED_AOVS,
    FLOW
};
constexpr auto enum_names(PassType) {
    return detail::names("cull", "lights", "shadows", "occlusion", "blur_occlusion", "clear", "import_depth",
                         "opaque", "sky", "stack", "deferred", "trace", "denoise", "composite", "depth",
                         "scene_color", "scene_depth", "solid_depth", "peel", "transparent", "resolve",
                         "aovs", "deferred_aovs", "flow");
}

struct Pass {
    PassType type;
    std::vector<Resource> inputs;
    std::vector<Resource> outputs; ///< Colour targets are in the order of the shader's outputs.
    bool is_half_size = false;     ///< Whether it uses the half-resolution targets, for SSAO.

    /// Whether it stores to its outputs, from compute shaders or the CPU, and does not draw to them.
    bool stores() const {
        return type == PassType::TRACE || type == PassType::DENOISE || type == PassType::DEFERRED ||
               type == PassType::DEFERRED_AOVS || type == PassType::FLOW;
    }
    bool reads(Resource resource) const { return std::ranges::count(inputs, resource) > 0; }
    bool writes(Resource resource) const { return std::ranges::count(outputs, resource) > 0; }
};

struct FramePlan {
    std::vector<Pass> passes;
    /// Whether each fragment tone maps itself into 8 bits. Otherwise the samples are linear, and the resolve
    /// does it.
    bool writes_display = false;
    /// Where the colour is left: in its own output, or in `DISPLAY_SAMPLES` for the read-back to average.
    Resource color = resource_of(Output::COLOR);
};

/// `may_leave_samples` says that the read-back can average supersampled colour.
FramePlan plan_frame(const ViewBatch& batch, std::span<const Output> outputs, bool may_leave_samples = false);

} // namespace burnish
