#include <burnish/shading/detail/screen_shaders.hpp>

#include "defines.hpp"

#include <fmt/format.h>

namespace burnish::detail {
namespace {

shaders::Defines screen_defines(const ScreenKey& key) {
    shaders::Defines defines = pass_defines({.environment = false,
                                             .tone_mapping = key.tone_mapping,
                                             .multi_view = key.multi_view,
                                             .stacked = key.stacked,
                                             .lens = key.lens});
    if (key.pass == ScreenPass::COMPOSITE) {
        defines.merge(trace_defines({}));
    }
    defines["SAMPLES"] = std::to_string(key.samples);
    define_if(defines, key.blooms, "BLOOMS");
    define_if(defines, key.photo, "HAS_PHOTO");
    define_if(defines, key.linear, "LINEAR_SAMPLES");
    define_if(defines, key.stores_radiance, "STORES_RADIANCE");
    define_if(defines, key.samples > 1, key.supersampled ? "SUPERSAMPLED" : "MULTISAMPLED");
    return defines;
}

} // namespace

std::string make_compute_source(const ScreenKey& key) {
    shaders::Defines defines = screen_defines(key);
    defines["COMPUTE_STAGE"];
    defines["GROUP_SIDE"] = std::to_string(group_side);
    return shaders::assemble(fmt::format("screen/{}.comp", to_string(key.pass)), defines);
}

ShaderSource make_screen_source(const ScreenKey& key) {
    const shaders::Defines defines = screen_defines(key);
    return {.vertex = shaders::assemble("screen/screen.vert", defines),
            .fragment = shaders::assemble(fmt::format("screen/{}.frag", to_string(key.pass)), defines)};
}

ShaderSource make_window_source() {
    return {.vertex = shaders::assemble("window/ui.vert", {}),
            .fragment = shaders::assemble("window/ui.frag", {})};
}

} // namespace burnish::detail
