#include <burnish/shading/detail/screen_shaders.hpp>

#include "defines.hpp"

#include <fmt/core.h>

namespace burnish::detail {

ShaderSource make_screen_source(const ScreenKey& key) {
    shaders::Defines defines =
        pass_defines({.environment = false, .tone_mapping = key.tone_mapping, .multi_view = key.multi_view});
    defines["SAMPLES"] = std::to_string(key.samples);
    define_if(defines, key.accumulates, "ACCUMULATES");
    define_if(defines, key.blooms, "BLOOMS");
    define_if(defines, key.samples > 1, key.supersampled ? "SUPERSAMPLED" : "MULTISAMPLED");
    return {.vertex = shaders::assemble("screen/screen.vert", defines),
            .fragment = shaders::assemble(fmt::format("screen/{}.frag", to_string(key.pass)), defines)};
}

ShaderSource make_window_source() {
    return {.vertex = shaders::assemble("window/sketch.vert", {}),
            .fragment = shaders::assemble("window/sketch.frag", {})};
}

} // namespace burnish::detail
