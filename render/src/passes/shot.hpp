/// What the extract step hands to the passes.
#pragma once

#include "gpu/gpu_scene.hpp"
#include "scene/extractor.hpp"
#include "scene/view.hpp"

#include <burnish/core/scene.hpp>

#include <memory>
#include <span>
#include <vector>

namespace burnish {

/// All that a renderer keeps for one scene.
struct SceneCache {
    Extractor extractor;
    DrawList draws;
    GpuScene gpu;

    FlatScene& flat() { return extractor.flat(); }
};

/// A scene's surroundings, as they were when it was read.
struct Sky {
    std::shared_ptr<const TextureImage> image; ///< Null for darkness.
    float intensity = 0;
    float rotation = 0;
    bool shown = false;
};

/// One scene, seen by some of the views that are drawn together.
struct Shot {
    SceneCache* scene;
    Sky sky;
    int first_view = 0;
    int view_count = 1;
};

/// Views of one size that are drawn together, each into its own layer of the targets.
struct Take {
    std::vector<Shot> shots;
    std::vector<View> views;
    TargetShape shape;
    ToneMapping tone_mapping = ToneMapping::NEUTRAL;
    float time = 0;

    bool multi_view() const { return shape.layers > 1; }
    std::span<const View> views_of(const Shot& shot) const {
        return std::span(views).subspan(shot.first_view, shot.view_count);
    }
};

} // namespace burnish
