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

inline constexpr Attachment shadow_depth{0, GL_DEPTH_COMPONENT32F};

/// A scene's shadow maps and its table of lights, with what they were made from.
struct Lighting {
    /// The versions of the lights and the casters, the scene's corners, the maps' size and the lights' shift.
    using Inputs = std::tuple<std::uint64_t, std::uint64_t, glm::vec3, glm::vec3, int, glm::vec2>;

    std::optional<Inputs> inputs;
    std::uint64_t casters_version = 0;
    float time = 0;
    std::vector<View> drawn; ///< For each layer of the maps.
    std::unique_ptr<Targets> maps;
    TrackedArray<detail::Row> rows;
    RowTable table;
};

/// All that a renderer keeps for one scene.
struct SceneCache {
    Extractor extractor;
    GpuDrawList visible{DrawList()};
    GpuDrawList casters{DrawList(true)};
    Lighting lighting;
    GpuScene gpu;

    FlatScene& flat() { return extractor.flat(); }
};

/// A scene's surroundings, as they were when it was read.
struct Sky {
    std::shared_ptr<const TextureImage> image; ///< Null for darkness.
    float intensity = 0;
    float rotation = 0;
    bool shown = false;
    float blur = 0;
};

/// One scene, seen by some of the views that are drawn together.
struct SceneViews {
    SceneCache* scene;
    Sky sky;
    ShadowSettings shadows;
    int first_view = 0;
    int view_count = 1;
};

/// Views of one size that are drawn together, each into its own layer of the targets.
struct ViewBatch {
    std::vector<SceneViews> scenes;
    std::vector<View> views;
    TargetShape shape;
    ToneMapping tone_mapping = ToneMapping::NEUTRAL;
    float time = 0;
    int passes = 0; ///< 0 below the best quality, at which a batch has one view.
    float bloom = 0;
    bool auto_exposure = false;
    std::function<void()> on_progress{};
    GLuint external_depth = 0; ///< A texture of what hides the scene from the start, if anything does.

    void report_progress() const {
        if (on_progress) {
            on_progress();
        }
    }
    bool multi_view() const { return shape.layers > 1; }
    std::span<const View> views_of(const SceneViews& scene_views) const {
        return std::span(views).subspan(scene_views.first_view, scene_views.view_count);
    }
};

} // namespace burnish
