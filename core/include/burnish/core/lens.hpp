/// The optics of a camera, as plain data.
#pragma once

#include <burnish/core/enum_names.hpp>
#include <burnish/core/image.hpp>

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>

#include <optional>
#include <vector>

namespace burnish {

enum class Projection : std::uint8_t { PERSPECTIVE, ORTHOGRAPHIC };
constexpr auto enum_names(Projection) { return detail::names("perspective", "orthographic"); }

/// How a perspective lens bends its rays. All but the pinhole are drawn with rays.
enum class LensModel : std::uint8_t {
    PINHOLE,
    DISTORTED,       ///< As in `cv::projectPoints`.
    FISHEYE,         ///< As in `cv::fisheye`, continued past 180 degrees.
    EQUIRECTANGULAR, ///< All directions, with -Z in the middle.
};
constexpr auto enum_names(LensModel) {
    return detail::names("pinhole", "distorted", "fisheye", "equirectangular");
}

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
    /// For a fisheye and an equirectangular lens, `near`, `far` and `focus_distance` are along each ray.
    LensModel model = LensModel::PINHOLE;
    std::vector<float> distortion{}; ///< OpenCV's coefficients: 4, 5, 8, 12 or 14, or a fisheye's 4.

    /// Throws `std::invalid_argument`, naming the value that is wrong.
    void check() const;

    /// The calibration's size, 1024x512 for an equirectangular lens, and else 512.
    Size default_size() const {
        return calibration ? calibration->size : Size(model == LensModel::EQUIRECTANGULAR ? 1024 : 512, 512);
    }

    /// Maps (x, y, 1) to the picture's -1 to 1, with y up. For a perspective, x and y are divided by the
    /// distance along the axis first, and then distorted. A calibrated lens refuses another aspect ratio.
    glm::dmat3 window(Size size) const;
};

} // namespace burnish
