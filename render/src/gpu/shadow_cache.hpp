#pragma once

#include "gpu/targets.hpp"

namespace burnish {

/// One scene's shadow maps, with what they were drawn from.
struct ShadowMaps {
    /// What the casters looked like.
    struct Content {
        Version casters = 0;
        Version rendered_textures = 0;
        float time = 0; ///< 0 unless an effect moves a caster with it.

        bool operator==(const Content&) const = default;
    };

    std::unique_ptr<Targets> targets; ///< Null once the cache has taken them away.
    Content content;
    std::vector<View> drawn; ///< The view from which each up-to-date layer was drawn.
};

/// Holds the shadow maps of all scenes to one budget, at the expense of those that were used longest ago.
class ShadowCache {
public:
    ShadowCache(Gl& gl, std::size_t budget_bytes) : gl_(gl), budget_bytes_(budget_bytes) {}

    /// Gives `maps` targets of that shape. If it had none, no layer is up to date.
    void reserve(const std::shared_ptr<ShadowMaps>& maps, const TargetShape& shape);

private:
    Gl& gl_;
    std::size_t budget_bytes_;
    std::vector<std::weak_ptr<ShadowMaps>> holders_; ///< The last to be used comes last.
};

} // namespace burnish
