#pragma once

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <optional>
#include <string>

namespace burnish {

/// A classic material, as older engines and file formats have it. `PbrMaterial::from_material` converts it.
struct Material {
    std::string name{};
    std::optional<glm::vec4> base_color{};
    std::optional<glm::vec4> diffuse{}; ///< Serves where there is no `base_color`.
    float metallic = 0;
    std::optional<float> roughness{};
    float shininess = 0;        ///< The Blinn-Phong exponent. Serves where there is no `roughness`.
    glm::vec3 emission{0};      ///< Nits.
    float refractive_index = 1; ///< 1 or less means unset.
};

} // namespace burnish
