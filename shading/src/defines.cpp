#include "defines.hpp"

#include <burnish/shading/detail/filtered_environment.hpp>
#include <burnish/shading/detail/ray_records.hpp>
#include <burnish/shading/detail/uniforms.hpp>

#include <fmt/format.h>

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
        {"MAX_LENSES", std::to_string(max_lenses)},
        {"ROWS_UNIT", std::to_string(unit::rows)},
        {"DEFORMATION_UNIT", std::to_string(unit::deformation)},
        {"BRDF_TABLE_UNIT", std::to_string(unit::brdf_table)},
        {"ENVIRONMENT_UNIT", std::to_string(unit::environment)},
        {"LIGHT_TABLE_UNIT", std::to_string(unit::light_table)},
        {"SHADOW_UNIT", std::to_string(unit::shadows)},
        {"SCENE_COLOR_UNIT", std::to_string(unit::scene_color)},
        {"SCENE_DEPTH_UNIT", std::to_string(unit::scene_depth)},
        {"LAYER_DEPTHS_UNIT", std::to_string(unit::layer_depths)},
        {"AMBIENT_OCCLUSION_UNIT", std::to_string(unit::ambient_occlusion)},
        {"PACKED_MAPS_UNIT", std::to_string(unit::packed_maps)},
        {"FIRST_MAP_UNIT", std::to_string(unit::first_map)},
        {"PHOTO_UNIT", std::to_string(unit::photo)},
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
    define_if(defines, pass.sunless, "ENVIRONMENT_IS_SUNLESS");
    define_if(defines, pass.ambient_occlusion, "HAS_AMBIENT_OCCLUSION");
    define_if(defines, pass.multi_view, "MULTI_VIEW");
    define_if(defines, pass.stacked, "STACKED");
    define_if(defines, pass.lens, "HAS_LENS");
    return defines;
}

shaders::Defines trace_defines(const detail::TraceFeatures& features) {
    using namespace detail;
    shaders::Defines defines;
    const auto define_all = [&](std::string_view pattern,
                                std::initializer_list<std::pair<const char*, long>> values,
                                const char* suffix = "") {
        for (const auto& [name, value] : values) {
            defines[fmt::format(fmt::runtime(pattern), name)] = std::to_string(value) + suffix;
        }
    };
    define_all("INSTANCE_{}",
               {{"CAMERA", instance_flag::camera},
                {"SHARP", instance_flag::sharp},
                {"CASTS", instance_flag::casts},
                {"OPAQUE", instance_flag::opaque},
                {"CULLS_FRONT", instance_flag::culls_front},
                {"CULLS_BACK", instance_flag::culls_back},
                {"REVERSED", instance_flag::reversed},
                {"MIRRORED", instance_flag::mirrored},
                {"DEFERRED", instance_flag::deferred},
                {"CLIPS", instance_flag::clips},
                {"VISIBILITY", instance_flag::visibility}},
               "u");
    define_all("{}", {{"PATH_TRAINS_CACHE", path_trains_cache}}, "u");
    define_all("{}_BUFFER", {{"RAYS", storage::rays},
                             {"FRAGMENTS", storage::fragments},
                             {"HITS", storage::hits},
                             {"SHADOW_RAYS", storage::shadow_rays},
                             {"RESULTS", storage::results},
                             {"QUEUE", storage::queue},
                             {"MEDIA", storage::media},
                             {"CLEARED", storage::cleared},
                             {"RADIANCE_CACHE", storage::radiance_cache},
                             {"INDICES", storage::indices},
                             {"BVH", storage::bvh},
                             {"BINS", storage::bins},
                             {"RANKS", storage::ranks}});
    define_all("{}_UNIT", {{"HIT_INSTANCES", unit::hit_instances},
                           {"EMITTERS", unit::emitters},
                           {"SKY_TABLE", unit::sky_table},
                           {"SKY", unit::sky},
                           {"FRAGMENTS", trace_unit::fragments},
                           {"HITS", trace_unit::hits},
                           {"RESULTS", trace_unit::results},
                           {"VERTICES", trace_unit::vertices},
                           {"RAYS", trace_unit::rays}});
    define_all("SUM_{}", {{"RADIANCE", sum_layer::radiance},
                          {"DIRECT", sum_layer::direct},
                          {"UNLIT", sum_layer::unlit},
                          {"ALBEDO", sum_layer::albedo},
                          {"NORMAL", sum_layer::normal},
                          {"CATCHER", sum_layer::catcher},
                          {"BLOCK_RADIANCE", sum_layer::block_radiance},
                          {"BLOCK_ALBEDO", sum_layer::block_albedo}});
    define_all("DENOISE_{}", {{"LIGHT", denoise_layer::light},
                              {"CATCHER", denoise_layer::catcher},
                              {"NORMAL", denoise_layer::normal},
                              {"ALBEDO", denoise_layer::albedo}});
    define_all("{}", {{"TRACE_BLOCK", block::trace},
                      {"QUEUE_GROUP_SIZE", queue_group_size},
                      {"MAX_BVH_DEPTH", max_bvh_depth},
                      {"SHADOW_SLOTS", features.shadow_slots()}});
    define_all("{}_SLOT", {{"SKY", 0},
                           {"PUNCTUAL", features.has_punctual_lights() ? (features.environment ? 1 : 0) : -1},
                           {"EMITTER", features.shadow_slots() - 1}});
    define_if(defines, features.has_punctual_lights(), "HAS_PUNCTUAL_LIGHTS");
    define_if(defines, features.emitters, "HAS_EMITTERS");
    define_if(defines, features.volumes, "HAS_VOLUMES");
    define_if(defines, features.stacked, "STACKED");
    define_if(defines, features.anti_aliased, "ANTI_ALIASED");
    define_if(defines, features.keeps_shadows, "KEEPS_SHADOWS");
    define_if(defines, features.lens, "HAS_LENS");
    define_if(defines, features.photo, "HAS_PHOTO");
    return defines;
}

} // namespace burnish
