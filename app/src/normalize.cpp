#include "normalize.hpp"

#include "sequence.hpp"

#include <burnish/core/detail/framing.hpp>
#include <burnish/core/detail/precise.hpp>
#include <burnish/shading/pbr_material_attrib.hpp>

#include <glm/gtc/matrix_transform.hpp>

namespace burnish {
namespace {

float scaled_length(float length, double scale) {
    return static_cast<float>(std::clamp<double>(length * scale, 1e-20, std::numeric_limits<float>::max()));
}

std::optional<float> scaled_length(std::optional<float> length, double scale) {
    return length ? std::optional(scaled_length(*length, scale)) : std::nullopt;
}

/// Surfaces get as much light as before.
void scale_light(PositionalLight& light, double scale) {
    light.set_range(scaled_length(light.get_range(), scale));
    light.set_intensity(static_cast<float>(light.get_intensity() * std::pow(scale, light.get_decay())));
}

void scale_lens(Camera& camera, double scale) {
    Lens lens = camera.get_lens();
    lens.height = scaled_length(lens.height, scale);
    lens.near = lens.near == 0.0f ? lens.near : scaled_length(lens.near, scale);
    lens.far = scaled_length(lens.far, scale);
    camera.set_lens(lens);
}

/// A volume's thickness follows its node's scale, but its attenuation distance is in the world.
void scale_attenuation(const PbrMaterial& material, double scale) {
    if (const std::shared_ptr<Volume> volume = material.get_volume()) {
        volume->set_attenuation_distance(scaled_length(volume->get_attenuation_distance(), scale));
    }
}

void scale_copy_of_material(Node& node, double scale) {
    if (const std::shared_ptr<PbrMaterial> shared = get_material(node); shared && shared->get_volume()) {
        const std::shared_ptr<PbrMaterial> copy = shared->clone();
        scale_attenuation(*copy, scale);
        node.set_attrib(PbrMaterialAttrib::create(copy),
                        node.get_state().find(typeid(PbrMaterialAttrib))->priority);
    }
}

void scale_subject(Node& root, const Model* model, double scale) {
    detail::set_matrix(root, glm::scale(glm::dmat4(1), glm::dvec3(scale)) *
                                 glm::dmat4(detail::world_matrix_of(&root)));
    for (const std::shared_ptr<Node>& node : root.walk()) {
        if (auto* light = dynamic_cast<PositionalLight*>(node.get())) {
            scale_light(*light, scale);
        } else if (auto* camera = dynamic_cast<Camera*>(node.get())) {
            scale_lens(*camera, scale);
        }
        if (!model) {
            scale_copy_of_material(*node, scale);
        }
    }
    if (model) {
        for (const std::shared_ptr<PbrMaterial>& material : model->get_materials()) {
            scale_attenuation(*material, scale);
        }
    }
}

} // namespace

void normalize_subject(Node& root, Model* model, const PictureOptions& options) {
    const Sequence sequence(root, model, options);
    const Bounds before = sequence.bounds(detail::framing_origin(root));
    if (before.empty()) {
        return;
    }
    const glm::vec3 half = before.half_size();
    if (const double side = 2.0 * std::max({half.x, half.y, half.z}); side > 0) {
        scale_subject(root, model, 1 / side);
    }
    // The middle is measured again, since rounding the scale to a float moves a model that is far away.
    const glm::dvec3 origin = detail::framing_origin(root);
    const glm::dvec3 middle = origin + glm::dvec3(sequence.bounds(origin).center());
    root.set_precise_position(root.get_precise_position() - middle);
}

} // namespace burnish
