#pragma once

#include <burnish/shading/detail/filtered_environment.hpp>

#include "octahedral_map.hpp"

namespace burnish::detail {

/// Finds the small cones that hold much of an environment's light.
class SunFinder {
public:
    /// It searches the coarse map, and measures in the fine one.
    SunFinder(const OctahedralMap& coarse, const OctahedralMap& fine);

    const Suns& suns() const { return suns_; }
    /// Whether the light from this direction belongs to a sun.
    bool holds(const glm::vec3& direction) const;

private:
    struct Light {
        glm::vec3 illuminance{0};
        glm::vec3 moment{0}; ///< The sum of each direction times its brightness.
    };

    glm::vec3 brightest_direction(const OctahedralMap& map) const;
    /// Of the texels in a cone that belong to no sun yet.
    Light light_within(const OctahedralMap& map, const glm::vec3& axis, float min_cosine) const;

    std::vector<glm::vec3> axes_;
    Suns suns_;
};

} // namespace burnish::detail
