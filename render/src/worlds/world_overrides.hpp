/// Worlds as overrides of their scene's nodes, which the extractor reads.
#pragma once

#include "worlds/world_values.hpp"

namespace burnish {

/// The scene that a stack is made from: what the worlds set is the identity, white and visible.
Overrides neutral_overrides(const WorldList& list, const WorldValues& values);

/// Makes the overrides of each single world. Its constructor reads the scene.
class WorldOverrides {
public:
    WorldOverrides(const WorldList& list, const WorldValues& values);

    Overrides of(int world) const;

private:
    glm::mat4 matrix_of(std::size_t entry) const;

    const WorldList& list_;
    const WorldValues& values_;
    std::vector<float> poses_;
    std::vector<glm::vec3> scales_;
};

} // namespace burnish
