#pragma once

#include <burnish/core/editable.hpp>
#include <burnish/core/lens.hpp>

#include <utility>

namespace burnish {

class Engine;

/// The poses of a scene and a camera at one moment, for optical flow. `Renderer::snapshot` makes it, and only
/// that renderer can use it. Later edits do not change it.
class Snapshot final : public Editable {
private:
    friend Engine;

    Snapshot(Lens lens, const glm::dmat4& pose, float time)
        : lens_(std::move(lens)), pose_(pose), time_(time) {}

    Lens lens_;
    glm::dmat4 pose_;
    float time_;
};

} // namespace burnish
