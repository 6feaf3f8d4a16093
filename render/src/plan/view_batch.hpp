/// What the extract step hands on: plain data, with no way back to an editable object.
#pragma once

#include "scene/flat_scene.hpp"
#include "scene/shadow_views.hpp"

#include <burnish/core/detail/lens_mapping.hpp>
#include <burnish/core/scene.hpp>
#include <burnish/render/renderer.hpp>

#include <functional>
#include <span>
#include <stdexcept>

namespace burnish {

struct SceneResources;
class SceneStack;

/// Each view of a batch is a layer of its targets.
struct TargetShape {
    Size size;
    int layers = 1;
    int samples = 1;
    bool supersampled = false; ///< Then the four samples are pixels of a target twice as wide and high.
    bool half_float = false;   ///< Then linear colour is stored in half floats, with the exposure applied.

    /// Half as wide and high, with one sample.
    TargetShape halved() const { return {{(size.width + 1) / 2, (size.height + 1) / 2}, layers}; }
    bool operator==(const TargetShape&) const = default;
};

/// A scene's environment, as it was when the scene was read.
struct Sky {
    std::shared_ptr<const TextureImage> image; ///< Null for darkness.
    float intensity = 0;
    float rotation = 0;
    bool shown = false;
    float blur = 0;
};

/// A photograph as the background.
struct Photo {
    SampledImage image;
    glm::vec4 window; ///< The scale and the offset from the picture's pixels to its UVs.

    bool operator==(const Photo&) const = default;
};

struct AlikeScene {
    const FlatScene* scene;
    SceneResources* resources;
};

/// One scene, seen by some of a batch's views that follow each other.
struct SceneViews {
    const FlatScene* scene;
    SceneResources* resources;
    Sky sky{};
    ShadowSettings shadows{};
    int first_view = 0;
    int view_count = 1;
    int occurrence = 0; ///< How often the scene has come before in this batch.

    Cascades cascades{};
    std::uint64_t triangles = 0; ///< Triangles summed over its views, for the stats of deferred shading.

    // A stack: scenes that differ from this one in their rows alone. Each view names one of them.
    std::vector<AlikeScene> alike{};    ///< Nothing, or this one and then the rest.
    const SceneStack* worlds = nullptr; ///< Or many worlds, whose rows and views are on the device.

    bool is_stacked() const { return !alike.empty() || worlds; }
    /// Whether the instance's matrix may differ between the scenes of the stack.
    bool moves(const Instance& instance) const {
        return !alike.empty() || (worlds && instance.leader != no_leader);
    }
    /// Whether a light with a range may lie elsewhere in each scene of the stack, which rules out a light
    /// grid.
    bool lights_move() const {
        return !alike.empty() || (worlds && std::ranges::any_of(scene->lights, [](const FlatLight& light) {
                                      return light.leader != no_leader && light.values.range;
                                  }));
    }
    bool shows_sky() const { return sky.shown && sky.image; }
    /// Whether any light casts a shadow of anything.
    bool has_shadows() const {
        return shadows.enabled && !scene->caster_bounds.empty() &&
               std::ranges::any_of(scene->lights, &FlatLight::casts_shadow);
    }
};

/// How a view is path traced.
struct PathSettings {
    int passes;
    int bounces;
    Denoise denoise;
    std::uint32_t seed;
    float aperture;
    float focus_distance;
};

/// How the first surface is found, below the best quality. All but the first shade it from fragments.
enum class Visibility : std::uint8_t { FORWARD, VISIBILITY_BUFFER, RAYS };

struct ViewMethod {
    Visibility visibility = Visibility::FORWARD;
    bool is_mixed = false;       ///< Whether something in view is not deferrable, and so is drawn forward.
    bool traces_shadows = false; ///< Whether deferred surfaces get shadow rays in place of shadow maps.
    bool has_lens = false; ///< Then rays find every surface, the see-through ones too. At the best quality
                           ///< this is for the AOVs.

    bool is_deferred() const { return visibility != Visibility::FORWARD; }
    bool is_all_deferred() const { return is_deferred() && !is_mixed; }
    bool operator==(const ViewMethod&) const = default;
};

/// Views of one size that are drawn together.
struct ViewBatch {
    std::vector<SceneViews> scenes;
    std::vector<View> views;
    TargetShape shape;
    ToneMapping tone_mapping = ToneMapping::NEUTRAL;
    float time = 0;
    std::optional<PathSettings> paths{}; ///< Only at the best quality, at which a batch has one view.
    float bloom = 0;
    bool auto_exposure = false;
    std::function<void()> on_progress{};
    unsigned external_depth = 0; ///< A texture of what hides the scene from the start, if anything does.
    ViewMethod method{};         ///< A deferred batch has one scene. So has one with a stack.
    std::optional<float> occlusion_reach{}; ///< Nothing without ambient occlusion, and 0 for its default.
    float label_alpha = 0.5f;
    std::vector<detail::LensMapping> lenses{}; ///< The distinct non-pinhole lenses of the views.
    std::optional<Photo> photo{};
    std::shared_ptr<const ViewBatch> flow_to{}; ///< The snapshot's one view.
    glm::ivec2 tile_corner{0};                  ///< A tile's top left pixel in the whole picture.

    void report_progress() const {
        if (on_progress) {
            on_progress();
        }
    }
    bool is_stacked() const { return scenes.front().is_stacked(); }
    /// Null for a pinhole or an orthographic view.
    const detail::LensMapping* lens_of(const View& view) const {
        return view.perspective > 1 ? &lenses[static_cast<std::size_t>(view.perspective) - 2] : nullptr;
    }
    /// Whether fragments include surfaces that are otherwise drawn forward, and so are composited.
    bool defers_see_through() const { return method.has_lens && !scenes.front().scene->is_deferrable; }
    bool multi_view() const { return shape.layers > 1; }
    const PathSettings& path_settings() const {
        return paths ? *paths : throw std::logic_error("the batch is not path traced");
    }
    int view_count() const { return static_cast<int>(views.size()); }
    std::span<const View> views_of(const SceneViews& scene) const {
        return std::span(views).subspan(scene.first_view, scene.view_count);
    }
};

} // namespace burnish
