// The built-in environment: a photographer's set-up for a product, seen from the front right. A metal shows
// only its surroundings, so the room has gradients, a horizon and black flags to show shape, and soft boxes
// with clear edges.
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

/// The floor is brightest some way out, where upright metal reflects it, and dark below the product.
float room_radiance(float height) {
    const float floor = glm::mix(0.20f, 0.77f, glm::smoothstep(0.0f, 0.22f, -height)) *
                        glm::mix(1.0f, 0.07f, glm::smoothstep(0.3f, 0.9f, -height));
    const float wall = glm::mix(0.07f, 0.58f, glm::smoothstep(0.0f, 0.5f, height)) *
                       glm::mix(1.0f, 0.6f, glm::smoothstep(0.6f, 1.0f, height));
    return glm::mix(floor, wall, glm::smoothstep(-0.02f, 0.02f, height));
}

/// The share of the room's light that upright black flags, and their shadows, leave at an azimuth. None
/// stands behind the product in the three-quarter view, where a level face would reflect it.
float past_flags(float azimuth) {
    struct Flag {
        float azimuth;
        float half_width; ///< Degrees.
    };
    float share = 1;
    for (const Flag flag : {Flag{-72, 13}, Flag{62, 7}, Flag{115, 11}, Flag{-178, 6}}) {
        const float outside = std::abs(std::remainder(azimuth - flag.azimuth, 360.0f)) - flag.half_width;
        share *= glm::mix(0.04f, 1.0f, glm::smoothstep(-2.0f, 2.0f, outside)) *
                 glm::mix(0.55f, 1.0f, glm::smoothstep(0.0f, 28.0f, outside));
    }
    return share;
}

constexpr Size studio_size(512, 256);

Image generate_studio() {
    const std::array boxes{
        SoftBox(-15, 38, {0.42f, 0.32f}, 5.6f),  // Key.
        SoftBox(88, 14, {0.24f, 0.42f}, 2.95f),  // Fill.
        SoftBox(-100, 14, {0.13f, 0.55f}, 5.0f), // Left edge.
        SoftBox(165, 20, {0.15f, 0.50f}, 4.75f), // Right edge.
        SoftBox(-145, 66, {0.55f, 0.20f}, 2.8f), // Overhead.
    };
    std::vector<glm::vec3> horizon(studio_size.width);
    std::vector<float> shares(studio_size.width);
    for (int x = 0; x < studio_size.width; ++x) {
        const float azimuth = 270 - 360 * (static_cast<float>(x) + 0.5f) / studio_size.width;
        horizon[x] = direction_at(azimuth, 0);
        shares[x] = past_flags(azimuth);
    }

    Image image(studio_size, 1, PixelType::FLOAT32);
    auto pixel = image.values<float>().begin();
    for (int y = 0; y < studio_size.height; ++y) {
        const glm::vec3 front =
            direction_at(0, 90 - 180 * (static_cast<float>(y) + 0.5f) / studio_size.height);
        const float room = room_radiance(front.y);
        const float past_their_ends = glm::smoothstep(0.5f, 0.8f, std::abs(front.y));
        for (int x = 0; x < studio_size.width; ++x) {
            const glm::vec3& level = horizon[x];
            const glm::vec3 direction(level.x * front.z, front.y, level.z * front.z);
            *pixel = room * glm::mix(shares[x], 1.0f, past_their_ends);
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
