#pragma once

#include <burnish/core/shared_array.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace burnish {

enum class Interpolation : std::uint8_t { STEP, LINEAR, CUBIC_SPLINE };

/// The key frames of one animated value, as glTF has them.
struct Track {
    SharedArray<float> times; ///< Seconds. There is at least one, and they never fall.
    /// `width()` numbers for each key. A cubic spline has three times that: in-tangent, value, out-tangent.
    SharedArray<float> values;
    Interpolation interpolation = Interpolation::LINEAR;
    bool is_rotation = false; ///< The values are quaternions (x, y, z, w), which turn by the shorter way.

    std::size_t values_per_key() const { return interpolation == Interpolation::CUBIC_SPLINE ? 3 : 1; }
    std::size_t width() const { return values.size() / times.size() / values_per_key(); }

    /// Before the first key and after the last, that key's value holds.
    std::vector<float> sample(float time) const;
};

} // namespace burnish
