/// The shaders that cover the whole target. Their files are in shaders/screen/.
#pragma once

#include <burnish/shading/pbr_shader_generator.hpp>

namespace burnish::detail {

enum class ScreenPass : std::uint8_t {
    SKY,
    RESOLVE,
    SCENE_COLOR,
    SCENE_DEPTH,
    COMPOSITE,
    IMPORT_DEPTH,
    EXPORT,
    OCCLUSION,
    BLUR_OCCLUSION
};
constexpr auto enum_names(ScreenPass) {
    return names("sky", "resolve", "scene_color", "scene_depth", "composite", "import_depth", "export",
                 "occlusion", "blur_occlusion");
}

struct ScreenKey {
    ScreenPass pass;
    ToneMapping tone_mapping = ToneMapping::NONE;
    std::uint8_t samples = 1; ///< Of the targets that it reads.
    bool supersampled = false;
    bool multi_view = false;
    bool blooms = false;
    bool linear = false; ///< Whether the samples that it reads are linear, and not tone mapped.
    bool compute = false;
    bool stores_radiance = false; ///< A fragment shader always writes it.
    bool stacked = false;         ///< As in `PassKey`.
    bool lens = false;            ///< As in `PassKey`.
    bool photo = false;           ///< Whether the background is a photograph.

    bool operator==(const ScreenKey&) const = default;
};

ShaderSource make_screen_source(const ScreenKey& key);
/// The same pass as a compute shader, for those that have one. Its groups are squares of `group_side` pixels.
std::string make_compute_source(const ScreenKey& key);
inline constexpr int group_side = 8;
/// The shader of a window, from shaders/window/.
ShaderSource make_window_source();

} // namespace burnish::detail
