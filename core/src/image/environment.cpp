#include <burnish/core/environment.hpp>

#include <burnish/core/detail/require.hpp>
#include <burnish/core/detail/scans.hpp>
#include <burnish/core/image_io.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace burnish {
namespace {

/// An image one pixel wide, with `top` in the upper half of its rows.
Image two_bands(int rows, const glm::vec3& top, const glm::vec3& bottom) {
    Image image({1, rows}, 3, PixelType::FLOAT32);
    const std::span<float> values = image.values<float>();
    for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] = (i < values.size() / 2 ? top : bottom)[static_cast<int>(i % 3)];
    }
    return image;
}

/// The mean of the finite values beside one, in the same channel, or 0.
float mean_beside(std::span<const float> values, std::size_t at, std::size_t row_values) {
    double sum = 0;
    int count = 0;
    for (const std::size_t other : {at - 4, at + 4, at - row_values, at + row_values}) {
        if (other < values.size() && std::isfinite(values[other])) {
            sum += values[other];
            ++count;
        }
    }
    return static_cast<float>(sum / std::max(count, 1));
}

/// Infinity is nearly always a sun that overflowed a half float, so it becomes the largest half, or the
/// brightest finite value if that is more. NaN takes its neighbours' mean. Returns how many values changed.
std::size_t repair_non_finite(Image& rgba) {
    if (rgba.get_type() != PixelType::FLOAT32 || detail::are_finite<float>(rgba.values<float>())) {
        return 0;
    }
    const std::span<float> values = rgba.values<float>();
    float brightest = 65504;
    for (const float value : values) {
        brightest = std::isfinite(value) ? std::max(brightest, value) : brightest;
    }
    std::size_t count = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (!std::isfinite(values[i])) {
            values[i] = values[i] > 0 ? brightest : mean_beside(values, i, rgba.row_bytes() / sizeof(float));
            ++count;
        }
    }
    return count;
}

} // namespace

std::shared_ptr<Environment> Environment::create(Image equirectangular) {
    Image linear = to_linear_rgba(std::move(equirectangular));
    detail::require_all_within("an environment's values", linear.values<float>(), -detail::unbounded,
                               detail::unbounded);
    for (float& value : linear.values<float>()) {
        value = std::max(value, 0.0f);
    }
    return std::shared_ptr<Environment>(new Environment(Texture::create(std::move(linear))->get_image()));
}

std::shared_ptr<Environment> Environment::load(const std::filesystem::path& path) {
    Image image = load_image(path);
    const std::size_t repaired = repair_non_finite(image);
    std::shared_ptr<Environment> environment = create(std::move(image));
    if (repaired > 0) {
        environment->warnings_.push_back(fmt::format(
            "{}: {} of its values are infinite or NaN, and are repaired", path.string(), repaired));
    }
    return environment;
}

std::shared_ptr<Environment> Environment::studio() {
    return std::shared_ptr<Environment>(new Environment(studio_image()));
}

std::shared_ptr<Environment> Environment::uniform(const glm::vec3& color) {
    return create(two_bands(1, color, detail::require_within("color", color, 0)));
}

std::shared_ptr<Environment> Environment::hemisphere(const glm::vec3& sky, const glm::vec3& ground) {
    constexpr int rows = 64; // The horizon is one row deep.
    return create(
        two_bands(rows, detail::require_within("sky", sky, 0), detail::require_within("ground", ground, 0)));
}

Environment& Environment::set_intensity(float intensity) {
    intensity_ = detail::require_within("intensity", intensity, 0);
    touch();
    return *this;
}

Environment& Environment::set_rotation(float degrees) {
    rotation_ = detail::require_finite("rotation", degrees);
    touch();
    return *this;
}

std::shared_ptr<Environment> Environment::clone() const {
    std::shared_ptr<Environment> copy(new Environment(image_));
    copy->set_intensity(intensity_).set_rotation(rotation_);
    return copy;
}

} // namespace burnish
