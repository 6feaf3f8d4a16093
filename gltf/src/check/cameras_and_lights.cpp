#include "check/check.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace burnish::gltf {
namespace {

/// Sets the extras, and each field of the collection that the element has.
void read_fields(const Element& element, Collection collection, Node& node) {
    node.set_extras(element.extras());
    const auto is_near = [](float a, float b) { return std::abs(a - b) <= 1e-4f * std::abs(a) + 1e-30f; };
    for (const NodeField& field : node_fields()) {
        const Element value = element.at(field.pointer);
        if (field.collection != collection || !value) {
            continue;
        }
        const Numbers numbers = value.numbers(field.width);
        field.set(node, numbers);
        if (!std::ranges::equal(numbers, field.get(node), is_near)) {
            value.warn("is {}, which is out of range and is clamped", fmt::join(numbers, ", "));
        }
    }
}

std::shared_ptr<Camera> check_camera(const Element& element) {
    const auto projection = static_cast<Projection>(element["type"].choice(names_of<Projection>));
    const std::shared_ptr<Camera> camera =
        Camera::create({.projection = projection}, element["name"].text_or_empty());
    read_fields(element, Collection::CAMERAS, *camera);
    // Some exporters write 0 for a plane that they leave to the viewer.
    const Element planes = element[to_string(projection)];
    Lens lens = camera->get_lens();
    if (planes["zfar"] && planes["zfar"].number() <= lens.near.value_or(0)) {
        lens.far.reset();
    }
    if (planes["znear"] && planes["znear"].number() <= 0) {
        lens.near = projection == Projection::ORTHOGRAPHIC ? std::optional(0.0f) : std::nullopt;
    }
    camera->set_lens(lens);
    return camera;
}

std::shared_ptr<Light> check_light(const Element& element) {
    const auto kind = static_cast<LightKind>(element["type"].choice(names_of<LightKind>));
    const std::shared_ptr<Light> light = Light::create({.kind = kind}, element["name"].text_or_empty());
    read_fields(element, Collection::LIGHTS, *light);
    return light;
}

} // namespace

void check_cameras_and_lights(const Element& root, Document& document) {
    for (const Element& camera : root["cameras"].items()) {
        document.cameras.push_back(check_camera(camera));
    }
    for (const Element& light : root.at(pointer_of(Collection::LIGHTS)).items()) {
        document.lights.push_back(check_light(light));
    }
}

} // namespace burnish::gltf
