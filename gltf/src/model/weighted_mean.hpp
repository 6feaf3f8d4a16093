#pragma once
/// Weighted means of animated values. There is a weight for each value, and the weights sum to 1.

#include "fields.hpp"

namespace burnish::gltf {

Numbers linear_mean(std::span<const Numbers> values, std::span<const double> weights);

/// The Karcher mean of unit quaternions (x, y, z, w), whatever their signs. For two it is slerp by the
/// shorter way.
Numbers mean_rotation(std::span<const Numbers> values, std::span<const double> weights);

/// The weight of the scalars that are not 0. It is exactly 1 if no value with a weight is 0.
double share_not_zero(std::span<const Numbers> values, std::span<const double> weights);

} // namespace burnish::gltf
