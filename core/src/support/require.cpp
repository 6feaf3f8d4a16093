#include <burnish/core/detail/require.hpp>

#include <burnish/core/detail/scans.hpp>

#include <fmt/format.h>

#include <cmath>
#include <stdexcept>
#include <string>

namespace burnish::detail {
namespace {

std::string describe_range(float low, float high) {
    if (low == -unbounded) {
        return "finite";
    }
    return high == unbounded ? fmt::format("finite and at least {}", low)
                             : fmt::format("from {} to {}", low, high);
}

} // namespace

void require_all_within(std::string_view name, std::span<const float> values, float low, float high) {
    if (!are_within(values, low, high)) {
        const float value =
            *std::ranges::find_if_not(values, [&](float one) { return one >= low && one <= high; });
        throw std::invalid_argument(
            fmt::format("{} must be {}, not {}", name, describe_range(low, high), value));
    }
}

int require_between(std::string_view name, int value, int low, int high) {
    if (value < low || value > high) {
        throw std::invalid_argument(fmt::format("{} must be from {} to {}, not {}", name, low, high, value));
    }
    return value;
}

float require_positive(std::string_view name, float value) {
    if (!std::isfinite(value) || value <= 0) {
        throw std::invalid_argument(fmt::format("{} must be finite and above 0, not {}", name, value));
    }
    return value;
}

void require_affine(std::string_view name, const glm::mat4& matrix) {
    require_finite(name, matrix);
    constexpr float rounding = 1e-4f; // What inverting a matrix in floats may leave there.
    const float off =
        std::abs(matrix[0].w) + std::abs(matrix[1].w) + std::abs(matrix[2].w) + std::abs(matrix[3].w - 1);
    if (off > rounding) {
        throw std::invalid_argument(fmt::format(
            "{} must have (0, 0, 0, 1) as its last row; the translation goes in the last column", name));
    }
}

void require(bool condition, std::string_view message) {
    if (!condition) {
        throw std::invalid_argument(std::string(message));
    }
}

} // namespace burnish::detail
