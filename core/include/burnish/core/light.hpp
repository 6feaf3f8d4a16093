/// Lights are nodes, and shine down their -Z. They follow KHR_lights_punctual; a node's scale does not
/// change their power or range.
#pragma once

#include <burnish/core/node.hpp>

#include <memory>
#include <optional>
#include <string>

namespace burnish {

enum class LightKind : std::uint8_t { DIRECTIONAL, POINT, SPOT };
constexpr auto enum_names(LightKind) { return detail::names("directional", "point", "spot"); }

/// Every value that a light of any kind has.
struct LightValues {
    LightKind kind = LightKind::DIRECTIONAL;
    glm::vec3 color{1};
    float intensity = 1;
    std::optional<float> range{};
    float decay = 2;
    float inner_angle = 0;
    float outer_angle = 45;

    bool operator==(const LightValues&) const = default;
};

/// On a light, `casts_shadow` concerns that light alone, and is false at first.
class Light : public Node {
public:
    /// A light of the class that `values.kind` names.
    static std::shared_ptr<Light> create(const LightValues& values, std::string name = {});

    const LightValues& get_values() const { return values_; }
    /// Sets all at once. The kind must stay as it is.
    Light& set_values(const LightValues& values);

    const glm::vec3& get_color() const { return values_.color; }
    Light& set_color(const glm::vec3& color) { return set_one(&LightValues::color, color); }
    /// Lux for a directional light, candela for the others.
    float get_intensity() const { return values_.intensity; }
    Light& set_intensity(float intensity) { return set_one(&LightValues::intensity, intensity); }

protected:
    Light(LightKind kind, std::string name);
    std::shared_ptr<Node> clone_own() const override { return create(values_); }

    template <class T> Light& set_one(T LightValues::* member, const T& value) {
        LightValues values = values_;
        values.*member = value;
        return set_values(values);
    }

private:
    LightValues values_;
};

/// Parallel light, as from the sun.
class DirectionalLight final : public Light {
public:
    static std::shared_ptr<DirectionalLight> create(std::string name = {});

private:
    explicit DirectionalLight(std::string name) : Light(LightKind::DIRECTIONAL, std::move(name)) {}
};

/// A light that shines from a point.
class PositionalLight : public Light {
public:
    /// Metres at which the light has faded smoothly to nothing. Without one it has no end.
    std::optional<float> get_range() const { return get_values().range; }
    PositionalLight& set_range(std::optional<float> range);
    /// The light falls as the distance to this power. Only 2 is physical.
    float get_decay() const { return get_values().decay; }
    PositionalLight& set_decay(float decay);

protected:
    using Light::Light;
};

class PointLight final : public PositionalLight {
public:
    static std::shared_ptr<PointLight> create(std::string name = {});

private:
    explicit PointLight(std::string name) : PositionalLight(LightKind::POINT, std::move(name)) {}
};

/// Full within the inner angle, and dark beyond the outer one. Both are degrees from the axis, up to 90.
/// An inner angle past the outer one gives a hard edge.
class SpotLight final : public PositionalLight {
public:
    static std::shared_ptr<SpotLight> create(std::string name = {});

    float get_inner_angle() const { return get_values().inner_angle; }
    SpotLight& set_inner_angle(float degrees);
    float get_outer_angle() const { return get_values().outer_angle; }
    SpotLight& set_outer_angle(float degrees);

private:
    explicit SpotLight(std::string name) : PositionalLight(LightKind::SPOT, std::move(name)) {}
};

} // namespace burnish
