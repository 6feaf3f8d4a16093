#include "fields.hpp"

#include <burnish/core/camera.hpp>
#include <burnish/core/detail/require.hpp>
#include <burnish/core/light.hpp>
#include <burnish/gltf/load.hpp>

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <array>

namespace burnish::gltf {
namespace {

constexpr LobeKind glossy = LobeKind::SPECULAR_GLOSSINESS;
constexpr float tiny = std::numeric_limits<float>::min();

template <class T> Numbers numbers_of(const T& value) {
    const std::span<const float> floats = detail::floats_of(value);
    return {floats.begin(), floats.end()};
}

float degrees_within(float radians, float low, float high) {
    return std::clamp(glm::degrees(radians), low, high);
}

const LightValues& light_of(const Node& node) { return dynamic_cast<const Light&>(node).get_values(); }

template <class Member, class Value> void set_light(Node& node, Member member, const Value& value) {
    LightValues values = light_of(node);
    values.*member = value;
    dynamic_cast<Light&>(node).set_values(values);
}

const Lens& lens_of(const Node& node) { return dynamic_cast<const Camera&>(node).get_lens(); }

template <class Member> void set_lens(Node& node, Member member, float value) {
    Lens lens = lens_of(node);
    lens.*member = std::clamp(value, tiny, detail::unbounded / 2);
    if (lens.far && *lens.far <= lens.near.value_or(0)) {
        lens.far = 2 * std::max(lens.near.value_or(0), tiny);
    }
    dynamic_cast<Camera&>(node).set_lens(lens);
}

NodeField near_field(std::string_view pointer) {
    return {Collection::CAMERAS, pointer, 1,
            [](const Node& n) { return Numbers{lens_of(n).near.value_or(0)}; },
            [](Node& n, const Numbers& v) { set_lens(n, &Lens::near, v[0]); }};
}

NodeField far_field(std::string_view pointer) {
    return {Collection::CAMERAS, pointer, 1,
            [](const Node& n) { return Numbers{lens_of(n).far.value_or(detail::unbounded)}; },
            [](Node& n, const Numbers& v) { set_lens(n, &Lens::far, v[0]); }};
}

NodeField weights_field(Collection collection) {
    return {collection, "/weights", 0, [](const Node& n) { return n.get_morph_weights(); },
            [](Node& n, const Numbers& v) { n.set_morph_weights(v); }};
}

} // namespace

std::string_view extension_of(LobeKind lobe) {
    constexpr std::array<std::string_view, enum_count<LobeKind>> names{"KHR_materials_pbrSpecularGlossiness",
                                                                       "KHR_materials_clearcoat",
                                                                       "KHR_materials_sheen",
                                                                       "KHR_materials_transmission",
                                                                       "KHR_materials_volume",
                                                                       "KHR_materials_iridescence",
                                                                       "KHR_materials_anisotropy",
                                                                       "KHR_materials_diffuse_transmission"};
    return names.at(index_of(lobe));
}

std::span<const FactorField> factor_fields() {
    static constexpr auto table = std::to_array<FactorField>({
        {"/pbrMetallicRoughness/baseColorFactor", "base_color"},
        {"/pbrMetallicRoughness/metallicFactor", "metallic", {}, 1.0f},
        {"/pbrMetallicRoughness/roughnessFactor", "roughness", {}, 1.0f},
        {"/normalTexture/scale", "normal_scale"},
        {"/occlusionTexture/strength", "occlusion_strength"},
        {"/emissiveFactor", "emissive"},
        {"/alphaCutoff", "alpha_cutoff"},
        {"/extensions/KHR_materials_emissive_strength/emissiveStrength", "emissive_strength"},
        {"/extensions/KHR_materials_ior/ior", "ior"},
        {"/extensions/KHR_materials_specular/specularFactor", "specular_factor"},
        {"/extensions/KHR_materials_specular/specularColorFactor", "specular_color"},
        {"/extensions/KHR_materials_pbrSpecularGlossiness/diffuseFactor", "base_color", glossy},
        {"/extensions/KHR_materials_pbrSpecularGlossiness/specularFactor", "specular", glossy},
        {"/extensions/KHR_materials_pbrSpecularGlossiness/glossinessFactor", "glossiness", glossy},
        {"/extensions/KHR_materials_clearcoat/clearcoatFactor", "factor", LobeKind::CLEARCOAT},
        {"/extensions/KHR_materials_clearcoat/clearcoatRoughnessFactor", "roughness", LobeKind::CLEARCOAT},
        {"/extensions/KHR_materials_clearcoat/clearcoatNormalTexture/scale", "normal_scale",
         LobeKind::CLEARCOAT},
        {"/extensions/KHR_materials_sheen/sheenColorFactor", "color", LobeKind::SHEEN},
        {"/extensions/KHR_materials_sheen/sheenRoughnessFactor", "roughness", LobeKind::SHEEN},
        {"/extensions/KHR_materials_transmission/transmissionFactor", "factor", LobeKind::TRANSMISSION},
        {"/extensions/KHR_materials_volume/attenuationColor", "attenuation_color", LobeKind::VOLUME},
        {"/extensions/KHR_materials_volume/attenuationDistance", "attenuation_distance", LobeKind::VOLUME},
        {"/extensions/KHR_materials_volume/thicknessFactor", "thickness", LobeKind::VOLUME},
        {"/extensions/KHR_materials_dispersion/dispersion", "dispersion", LobeKind::VOLUME},
        {"/extensions/KHR_materials_iridescence/iridescenceFactor", "factor", LobeKind::IRIDESCENCE},
        {"/extensions/KHR_materials_iridescence/iridescenceIor", "ior", LobeKind::IRIDESCENCE},
        {"/extensions/KHR_materials_iridescence/iridescenceThicknessMinimum", "thickness_minimum",
         LobeKind::IRIDESCENCE},
        {"/extensions/KHR_materials_iridescence/iridescenceThicknessMaximum", "thickness_maximum",
         LobeKind::IRIDESCENCE},
        {"/extensions/KHR_materials_anisotropy/anisotropyStrength", "strength", LobeKind::ANISOTROPY},
        {"/extensions/KHR_materials_anisotropy/anisotropyRotation",
         "rotation",
         LobeKind::ANISOTROPY,
         {},
         glm::degrees(1.0f)},
        {"/extensions/KHR_materials_diffuse_transmission/diffuseTransmissionColorFactor", "color",
         LobeKind::DIFFUSE_TRANSMISSION},
        {"/extensions/KHR_materials_diffuse_transmission/diffuseTransmissionFactor", "factor",
         LobeKind::DIFFUSE_TRANSMISSION},
    });
    return table;
}

std::span<const MapField> map_fields() {
    static constexpr auto table = std::to_array<MapField>({
        {"/pbrMetallicRoughness/baseColorTexture", StageMode::MODULATE},
        {"/pbrMetallicRoughness/metallicRoughnessTexture", StageMode::METALLIC_ROUGHNESS},
        {"/normalTexture", StageMode::NORMAL},
        {"/occlusionTexture", StageMode::OCCLUSION},
        {"/emissiveTexture", StageMode::EMISSION},
        {"/extensions/KHR_materials_specular/specularTexture", StageMode::SPECULAR},
        {"/extensions/KHR_materials_specular/specularColorTexture", StageMode::SPECULAR_COLOR},
        {"/extensions/KHR_materials_pbrSpecularGlossiness/diffuseTexture", StageMode::MODULATE, glossy},
        {"/extensions/KHR_materials_pbrSpecularGlossiness/specularGlossinessTexture",
         StageMode::SPECULAR_GLOSSINESS, glossy},
        {"/extensions/KHR_materials_clearcoat/clearcoatTexture", StageMode::CLEARCOAT, LobeKind::CLEARCOAT},
        {"/extensions/KHR_materials_clearcoat/clearcoatRoughnessTexture", StageMode::CLEARCOAT_ROUGHNESS,
         LobeKind::CLEARCOAT},
        {"/extensions/KHR_materials_clearcoat/clearcoatNormalTexture", StageMode::CLEARCOAT_NORMAL,
         LobeKind::CLEARCOAT},
        {"/extensions/KHR_materials_sheen/sheenColorTexture", StageMode::SHEEN_COLOR, LobeKind::SHEEN},
        {"/extensions/KHR_materials_sheen/sheenRoughnessTexture", StageMode::SHEEN_ROUGHNESS,
         LobeKind::SHEEN},
        {"/extensions/KHR_materials_transmission/transmissionTexture", StageMode::TRANSMISSION,
         LobeKind::TRANSMISSION},
        {"/extensions/KHR_materials_volume/thicknessTexture", StageMode::THICKNESS, LobeKind::VOLUME},
        {"/extensions/KHR_materials_iridescence/iridescenceTexture", StageMode::IRIDESCENCE,
         LobeKind::IRIDESCENCE},
        {"/extensions/KHR_materials_iridescence/iridescenceThicknessTexture",
         StageMode::IRIDESCENCE_THICKNESS, LobeKind::IRIDESCENCE},
        {"/extensions/KHR_materials_anisotropy/anisotropyTexture", StageMode::ANISOTROPY,
         LobeKind::ANISOTROPY},
        {"/extensions/KHR_materials_diffuse_transmission/diffuseTransmissionTexture",
         StageMode::DIFFUSE_TRANSMISSION, LobeKind::DIFFUSE_TRANSMISSION},
        {"/extensions/KHR_materials_diffuse_transmission/diffuseTransmissionColorTexture",
         StageMode::DIFFUSE_TRANSMISSION_COLOR, LobeKind::DIFFUSE_TRANSMISSION},
    });
    return table;
}

const FactorSet& FactorField::owner_in(const PbrMaterial& material) const {
    if (lobe && std::ranges::count(factors_of(*lobe), factor, &Factor::name) > 0) {
        return *material.get_lobe(*lobe);
    }
    return material;
}

Numbers FactorField::in_gltf_units(const PbrMaterial& material, const glm::vec4& value) const {
    Numbers numbers = numbers_of(value / unit);
    numbers.resize(owner_in(material).describe_factor(factor).width);
    return numbers;
}

Numbers FactorField::get(const PbrMaterial& material) const {
    return in_gltf_units(material, owner_in(material).get_factor(factor));
}

Numbers FactorField::default_in(const PbrMaterial& material) const {
    return gltf_default ? Numbers{*gltf_default}
                        : in_gltf_units(material, owner_in(material).describe_factor(factor).initial);
}

bool FactorField::set(PbrMaterial& material, const Numbers& numbers) const {
    auto& owner = const_cast<FactorSet&>(owner_in(material));
    const Factor& range = owner.describe_factor(factor);
    glm::vec4 value = range.initial;
    std::ranges::transform(numbers, &value.x, [this](float number) { return number * unit; });
    owner.set_factor(factor, range.clamp(value));
    return range.clamp(value) == value;
}

std::span<const UvField> uv_fields() {
    static constexpr auto table = std::to_array<UvField>({
        {"/offset", [](const UvTransform& t) { return numbers_of(t.offset); },
         [](UvTransform& t, const Numbers& v) { t.offset = glm::make_vec2(v.data()); }},
        {"/rotation", [](const UvTransform& t) { return Numbers{glm::radians(t.rotation)}; },
         [](UvTransform& t, const Numbers& v) {
             t.rotation = degrees_within(v[0], -detail::unbounded, detail::unbounded);
         }},
        {"/scale", [](const UvTransform& t) { return numbers_of(t.scale); },
         [](UvTransform& t, const Numbers& v) { t.scale = glm::make_vec2(v.data()); }},
    });
    return table;
}

std::string_view pointer_of(Collection collection) {
    constexpr auto pointers = detail::names("/nodes", "/meshes", "/cameras",
                                            "/extensions/KHR_lights_punctual/lights", "/materials");
    return pointers.at(static_cast<std::size_t>(collection));
}

std::span<const NodeField> node_fields() {
    using enum Collection;
    static const auto table = std::to_array<NodeField>({
        {NODES, "/translation", 3, [](const Node& n) { return numbers_of(n.get_position()); },
         [](Node& n, const Numbers& v) { n.set_position(glm::make_vec3(v.data())); }},
        {NODES, "/rotation", 4,
         [](const Node& n) {
             const glm::quat& q = n.get_rotation();
             return Numbers{q.x, q.y, q.z, q.w};
         },
         [](Node& n, const Numbers& v) { n.set_rotation({v[3], v[0], v[1], v[2]}); }, Blending::ROTATION},
        {NODES, "/scale", 3, [](const Node& n) { return numbers_of(n.get_scale()); },
         [](Node& n, const Numbers& v) { n.set_scale(glm::make_vec3(v.data())); }},
        {NODES, "/extensions/KHR_node_visibility/visible", 1,
         [](const Node& n) { return Numbers{n.get_visible() ? 1.0f : 0.0f}; },
         [](Node& n, const Numbers& v) { n.set_visible(v[0] != 0); }, Blending::BOOLEAN},
        weights_field(NODES),
        weights_field(MESHES),

        {LIGHTS, "/color", 3, [](const Node& n) { return numbers_of(light_of(n).color); },
         [](Node& n, const Numbers& v) {
             set_light(n, &LightValues::color, glm::max(glm::make_vec3(v.data()), 0.0f));
         }},
        {LIGHTS, "/intensity", 1, [](const Node& n) { return Numbers{light_of(n).intensity}; },
         [](Node& n, const Numbers& v) { set_light(n, &LightValues::intensity, std::max(v[0], 0.0f)); }},
        {LIGHTS, "/range", 1, [](const Node& n) { return Numbers{light_of(n).range.value_or(0)}; },
         [](Node& n, const Numbers& v) {
             set_light(n, &LightValues::range, v[0] > 0 ? std::optional(v[0]) : std::nullopt);
         },
         Blending::ZERO_IS_INFINITE},
        {LIGHTS, "/spot/innerConeAngle", 1,
         [](const Node& n) { return Numbers{glm::radians(light_of(n).inner_angle)}; },
         [](Node& n, const Numbers& v) {
             set_light(n, &LightValues::inner_angle, degrees_within(v[0], 0, 90));
         }},
        {LIGHTS, "/spot/outerConeAngle", 1,
         [](const Node& n) { return Numbers{glm::radians(light_of(n).outer_angle)}; },
         [](Node& n, const Numbers& v) {
             set_light(n, &LightValues::outer_angle, degrees_within(v[0], 0, 90));
         }},

        {CAMERAS, "/perspective/yfov", 1,
         [](const Node& n) { return Numbers{glm::radians(lens_of(n).fov_y)}; },
         [](Node& n, const Numbers& v) { set_lens(n, &Lens::fov_y, degrees_within(v[0], 1e-4f, 179.99f)); }},
        {CAMERAS, "/perspective/aspectRatio", 1,
         [](const Node& n) { return Numbers{lens_of(n).aspect.value_or(1)}; },
         [](Node& n, const Numbers& v) { set_lens(n, &Lens::aspect, v[0]); }},
        near_field("/perspective/znear"),
        far_field("/perspective/zfar"),
        {CAMERAS, "/orthographic/ymag", 1, [](const Node& n) { return Numbers{lens_of(n).height / 2}; },
         [](Node& n, const Numbers& v) { set_lens(n, &Lens::height, 2 * std::abs(v[0])); }},
        {CAMERAS, "/orthographic/xmag", 1,
         [](const Node& n) { return Numbers{lens_of(n).aspect.value_or(1) * lens_of(n).height / 2}; },
         [](Node& n, const Numbers& v) {
             set_lens(n, &Lens::aspect, 2 * std::abs(v[0]) / lens_of(n).height);
         }},
        near_field("/orthographic/znear"),
        far_field("/orthographic/zfar"),
    });
    return table;
}

} // namespace burnish::gltf

bool burnish::supports_extension(std::string_view name) {
    constexpr auto others = detail::names(
        "CESIUM_RTC", "EXT_mesh_gpu_instancing", "EXT_meshopt_compression", "EXT_texture_webp",
        "KHR_animation_pointer", "KHR_draco_mesh_compression", "KHR_lights_punctual",
        "KHR_materials_emissive_strength", "KHR_materials_dispersion", "KHR_materials_ior",
        "KHR_materials_specular", "KHR_materials_unlit", "KHR_materials_variants", "KHR_mesh_quantization",
        "KHR_meshopt_compression", "KHR_node_visibility", "KHR_texture_basisu", "KHR_texture_transform");
    // Behaviour, sound, physics and metadata cannot change a still picture.
    constexpr auto unseen = detail::names(
        "EXT_instance_features", "EXT_mesh_features", "EXT_structural_metadata", "KHR_audio_emitter",
        "KHR_implicit_shapes", "KHR_interactivity", "KHR_node_hoverability", "KHR_node_selectability",
        "KHR_physics_rigid_bodies", "KHR_xmp", "KHR_xmp_json_ld");
    return std::ranges::count(others, name) > 0 || std::ranges::count(unseen, name) > 0 ||
           std::ranges::count(enumerators<LobeKind>(), name, gltf::extension_of) > 0;
}
