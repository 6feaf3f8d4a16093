/// The optics of a camera, as plain data.
#pragma once

#include <burnish/core/enum_names.hpp>
#include <burnish/core/image.hpp>

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>

#include <optional>

namespace burnish {

enum class Projection : std::uint8_t { PERSPECTIVE, ORTHOGRAPHIC };
constexpr auto enum_names(Projection) { return detail::names("perspective", "orthographic"); }

/// OpenCV's camera matrix, and the image that it was measured for.
struct Calibration {
    glm::mat3 intrinsics{1};
    Size size;
};

struct Lens {
    Projection projection = Projection::PERSPECTIVE;
    float fov_y = 45;                         ///< Degrees, for an uncalibrated perspective.
    float height = 1;                         ///< Metres, for an orthographic projection.
    std::optional<Calibration> calibration{}; ///< It takes the place of `fov_y`.
    std::optional<float> near{};              ///< Metres along the axis. Without one, it fits the scene.
    std::optional<float> far{};
    std::optional<float> aspect{}; ///< Width over height, from a glTF file. A narrower picture sees higher.
    float aperture = 0;            ///< The lens's diameter in metres, for depth of field at the best quality.
    float focus_distance = 1;      ///< Metres along the axis to what is sharp.

    /// Throws `std::invalid_argument`, naming the value that is wrong.
    void check() const;

    /// The calibration's size, else 512.
    Size default_size() const { return calibration ? calibration->size : Size(512); }

    /// Maps (x, y, 1) to the picture's -1 to 1, with y up. For a perspective, x and y are divided by the
    /// distance along the axis first. A calibrated lens refuses another aspect ratio.
    glm::dmat3 window(Size size) const;
};

} // namespace burnish
