#pragma once

#include <burnish/shading/detail/filtered_environment.hpp>

#include <vector>

namespace burnish::detail {

std::vector<HalfTexel> integrate_brdf_table();

} // namespace burnish::detail
