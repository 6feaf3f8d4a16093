#include <burnish/core/light.hpp>

#include <burnish/core/detail/require.hpp>

namespace burnish {

Light::Light(LightKind kind, std::string name) : Node(std::move(name)), values_{.kind = kind} {
    set_casts_shadow(false);
}

std::shared_ptr<Light> Light::create(const LightValues& values, std::string name) {
    std::shared_ptr<Light> light;
    switch (values.kind) {
    case LightKind::POINT: light = PointLight::create(std::move(name)); break;
    case LightKind::SPOT: light = SpotLight::create(std::move(name)); break;
    default: light = DirectionalLight::create(std::move(name));
    }
    light->set_values(values);
    return light;
}

Light& Light::set_values(const LightValues& values) {
    detail::require(values.kind == values_.kind, "a light cannot change its kind");
    detail::require_within("color", values.color, 0);
    detail::require_within("intensity", values.intensity, 0);
    detail::require_positive("range", values.range.value_or(1));
    detail::require_within("decay", values.decay, 0);
    detail::require_within("inner_angle", values.inner_angle, 0, 90);
    detail::require_within("outer_angle", values.outer_angle, 0, 90);
    values_ = values;
    values_changed();
    return *this;
}

std::shared_ptr<DirectionalLight> DirectionalLight::create(std::string name) {
    return std::shared_ptr<DirectionalLight>(new DirectionalLight(std::move(name)));
}

PositionalLight& PositionalLight::set_range(std::optional<float> range) {
    set_one(&LightValues::range, range);
    return *this;
}

PositionalLight& PositionalLight::set_decay(float decay) {
    set_one(&LightValues::decay, decay);
    return *this;
}

std::shared_ptr<PointLight> PointLight::create(std::string name) {
    return std::shared_ptr<PointLight>(new PointLight(std::move(name)));
}

std::shared_ptr<SpotLight> SpotLight::create(std::string name) {
    return std::shared_ptr<SpotLight>(new SpotLight(std::move(name)));
}

SpotLight& SpotLight::set_inner_angle(float degrees) {
    set_one(&LightValues::inner_angle, degrees);
    return *this;
}

SpotLight& SpotLight::set_outer_angle(float degrees) {
    set_one(&LightValues::outer_angle, degrees);
    return *this;
}

} // namespace burnish
