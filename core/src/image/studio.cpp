// The built-in environment: a photographer's set-up for a product, seen from the front right. A metal shows
// only its surroundings, so the room has a gradient and a horizon to show shape, and boxes with clear edges.
#include <burnish/core/environment.hpp>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec2.hpp>

#include <array>
#include <cmath>
#include <vector>

namespace burnish {
namespace {

/// Both in degrees, as for `Camera::orbit`.
glm::vec3 direction_at(float azimuth, float elevation) {
    const float turn = glm::radians(azimuth);
    const float lift = glm::radians(elevation);
    return {std::sin(turn) * std::cos(lift), std::sin(lift), std::cos(turn) * std::cos(lift)};
}

class SoftBox {
public:
    /// `half_size` is in metres at a distance of one.
    SoftBox(float azimuth, float elevation, glm::vec2 half_size, float nits)
        : centre_(direction_at(azimuth, elevation)), across_(direction_at(azimuth + 90, 0) / half_size.x),
          upward_(direction_at(azimuth, elevation + 90) / half_size.y), nits_(nits) {}

    float radiance(const glm::vec3& direction) const {
        const float along = glm::dot(direction, centre_);
        if (along < 0.5f) {
            return 0;
        }
        const glm::vec2 at =
            glm::abs(glm::vec2(glm::dot(direction, across_), glm::dot(direction, upward_))) / along;
        const glm::vec2 inside = 1.0f - glm::smoothstep(0.88f, 1.0f, at);
        const float hot_spot = 1 - 0.25f * std::min(glm::dot(at, at), 2.0f);
        return nits_ * inside.x * inside.y * hot_spot;
    }

private:
    glm::vec3 centre_;
    glm::vec3 across_;
    glm::vec3 upward_;
    float nits_;
};

float room_radiance(float height) {
    const float floor = glm::mix(0.34f, 0.22f, glm::smoothstep(0.0f, 0.8f, -height));
    const float wall = glm::mix(0.20f, 0.48f, glm::smoothstep(0.0f, 0.7f, height));
    return glm::mix(floor, wall, glm::smoothstep(-0.04f, 0.04f, height));
}

constexpr Size studio_size(512, 256);

Image generate_studio() {
    const std::array boxes{
        SoftBox(-15, 38, {0.42f, 0.32f}, 5.6f),  // Key.
        SoftBox(88, 14, {0.24f, 0.42f}, 2.3f),   // Fill.
        SoftBox(-100, 14, {0.13f, 0.55f}, 4.5f), // Left edge.
        SoftBox(165, 20, {0.15f, 0.50f}, 4.5f),  // Right edge.
        SoftBox(-145, 66, {0.55f, 0.20f}, 2.6f), // Overhead.
    };
    std::vector<glm::vec3> horizon(studio_size.width);
    for (int x = 0; x < studio_size.width; ++x) {
        horizon[x] = direction_at(270 - 360 * (static_cast<float>(x) + 0.5f) / studio_size.width, 0);
    }

    Image image(studio_size, 1, PixelType::FLOAT32);
    auto pixel = image.values<float>().begin();
    for (int y = 0; y < studio_size.height; ++y) {
        const glm::vec3 front =
            direction_at(0, 90 - 180 * (static_cast<float>(y) + 0.5f) / studio_size.height);
        const float room = room_radiance(front.y);
        for (const glm::vec3& level : horizon) {
            const glm::vec3 direction(level.x * front.z, front.y, level.z * front.z);
            *pixel = room;
            for (const SoftBox& box : boxes) {
                *pixel += box.radiance(direction);
            }
            ++pixel;
        }
    }
    return image;
}

} // namespace

const std::shared_ptr<const TextureImage>& studio_image() {
    static const auto image = std::make_shared<const TextureImage>(studio_size, PixelType::FLOAT32,
                                                                   [] { return to_rgba(generate_studio()); });
    return image;
}

} // namespace burnish
