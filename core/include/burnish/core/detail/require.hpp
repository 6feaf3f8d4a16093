/// Argument checks. Each throws `std::invalid_argument` with the parameter's name and the value.
#pragma once

#include <glm/mat4x4.hpp>

#include <limits>
#include <span>
#include <string_view>

namespace burnish::detail {

inline constexpr float unbounded = std::numeric_limits<float>::max();

template <class T> inline constexpr std::size_t float_count = sizeof(T) / 4;

/// The components of a glm vector, quaternion or matrix, or a float alone.
template <class T> std::span<const float> floats_of(const T& value) {
    return {reinterpret_cast<const float*>(&value), float_count<T>};
}

/// NaN and infinity lie in no range.
void require_all_within(std::string_view name, std::span<const float> values, float low, float high);

template <class T>
T require_within(std::string_view name, const T& value, float low, float high = unbounded) {
    require_all_within(name, floats_of(value), low, high);
    return value;
}

template <class T> T require_finite(std::string_view name, const T& value) {
    return require_within(name, value, -unbounded);
}

/// For whole numbers, which a float would round in the message.
int require_between(std::string_view name, int value, int low, int high);

float require_positive(std::string_view name, float value);

/// Finite, with (0, 0, 0, 1) as its last row.
void require_affine(std::string_view name, const glm::mat4& matrix);

void require(bool condition, std::string_view message);

} // namespace burnish::detail
