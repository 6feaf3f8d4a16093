#include "defines.hpp"

#include <burnish/shading/detail/filtered_environment.hpp>
#include <burnish/shading/detail/uniforms.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace burnish {

std::string macro_name(std::string_view prefix, std::string_view name) {
    std::string macro = fmt::format("{}_{}", prefix, name);
    std::ranges::transform(macro, macro.begin(), [](char c) {
        return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
    });
    return macro;
}

void define_if(shaders::Defines& defines, bool condition, const char* name) {
    if (condition) {
        defines[name];
    }
}

shaders::Defines pass_defines(const PassKey& pass) {
    using namespace detail;
    shaders::Defines defines{
        {"MAX_VIEWS", std::to_string(max_views)},
        {"ROWS_UNIT", std::to_string(unit::rows)},
        {"DEFORMATION_UNIT", std::to_string(unit::deformation)},
        {"BRDF_TABLE_UNIT", std::to_string(unit::brdf_table)},
        {"ENVIRONMENT_UNIT", std::to_string(unit::environment)},
        {"LIGHT_TABLE_UNIT", std::to_string(unit::light_table)},
        {"SHADOW_UNIT", std::to_string(unit::shadows)},
        {"SCENE_COLOR_UNIT", std::to_string(unit::scene_color)},
        {"GATHERED_UNIT", std::to_string(unit::gathered)},
        {"SCENE_DEPTH_UNIT", std::to_string(unit::scene_depth)},
        {"PACKED_MAPS_UNIT", std::to_string(unit::packed_maps)},
        {"PATCHES_PER_PASS", std::to_string(patches_per_pass)},
        {"FIRST_MAP_UNIT", std::to_string(unit::first_map)},
        {"BRDF_TABLE_SIZE", std::to_string(brdf_table_size)},
        {"ENVIRONMENT_STEPS", std::to_string(FilteredEnvironment::roughness_steps)},
        {"ENVIRONMENT_MIN_SIZE", std::to_string(FilteredEnvironment::min_size)},
        {macro_name("tone_mapping", to_string(pass.tone_mapping)), ""},
    };
    define_if(defines, pass.environment, "HAS_ENVIRONMENT");
    define_if(defines, pass.directional_lights, "HAS_DIRECTIONAL_LIGHTS");

    define_if(defines, pass.spot_lights, "HAS_SPOT_LIGHTS");
    define_if(defines, pass.point_lights || pass.spot_lights, "HAS_POSITIONAL_LIGHTS");
    define_if(defines, pass.point_lights || pass.spot_lights || pass.shadows, "HAS_LIGHT_TABLE");
    define_if(defines, pass.shadows, "HAS_SHADOWS");
    define_if(defines, pass.gathers, "GATHERS");
    define_if(defines, pass.kind == PassKind::BOUNCE, "BOUNCE");
    define_if(defines, pass.multi_view, "MULTI_VIEW");
    return defines;
}

} // namespace burnish
