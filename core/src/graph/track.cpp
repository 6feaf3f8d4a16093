// The formulas are those of glTF 2.0, appendix C.
#include <burnish/core/track.hpp>

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <span>

namespace burnish {
namespace {

enum class Part : std::uint8_t { IN_TANGENT, VALUE, OUT_TANGENT };

std::span<const float> key_of(const Track& track, std::size_t key, Part part = Part::VALUE) {
    const std::size_t slot = track.values_per_key() == 1 ? key : 3 * key + static_cast<std::size_t>(part);
    return track.values.span().subspan(slot * track.width(), track.width());
}

/// A zero quaternion, which a spline may pass through, gives the identity.
glm::dquat unit_quaternion(std::span<const float> xyzw) {
    return glm::normalize(glm::dquat(xyzw[3], xyzw[0], xyzw[1], xyzw[2]));
}

std::vector<float> numbers_of(const glm::quat& rotation) {
    return {rotation.x, rotation.y, rotation.z, rotation.w};
}

struct Term {
    double weight;
    std::span<const float> values;
};

std::vector<float> weighted_sum(std::initializer_list<Term> terms) {
    constexpr double largest = std::numeric_limits<float>::max();
    std::vector<float> result(terms.begin()->values.size());
    for (std::size_t i = 0; i < result.size(); ++i) {
        double sum = 0;
        for (const Term& term : terms) {
            sum += term.weight * term.values[i];
        }
        result[i] = static_cast<float>(std::clamp(sum, -largest, largest));
    }
    return result;
}

std::vector<float> interpolate(const Track& track, float time) {
    const auto next =
        static_cast<std::size_t>(std::ranges::upper_bound(track.times, time) - track.times.begin());
    const std::size_t key = next == 0 ? 0 : next - 1;
    if (next == 0 || next == track.times.size() || track.interpolation == Interpolation::STEP) {
        return weighted_sum({{1, key_of(track, key)}});
    }
    const double span = static_cast<double>(track.times[next]) - track.times[key];
    const double t = (static_cast<double>(time) - track.times[key]) / span;
    if (track.interpolation == Interpolation::CUBIC_SPLINE) {
        const double t2 = t * t;
        const double t3 = t2 * t;
        return weighted_sum({{2 * t3 - 3 * t2 + 1, key_of(track, key)},
                             {span * (t3 - 2 * t2 + t), key_of(track, key, Part::OUT_TANGENT)},
                             {3 * t2 - 2 * t3, key_of(track, next)},
                             {span * (t3 - t2), key_of(track, next, Part::IN_TANGENT)}});
    }
    if (track.is_rotation) {
        return numbers_of(
            glm::slerp(unit_quaternion(key_of(track, key)), unit_quaternion(key_of(track, next)), t));
    }
    return weighted_sum({{1 - t, key_of(track, key)}, {t, key_of(track, next)}});
}

} // namespace

std::vector<float> Track::sample(float time) const {
    std::vector<float> value = interpolate(*this, time);
    return is_rotation ? numbers_of(unit_quaternion(value)) : value;
}

} // namespace burnish
