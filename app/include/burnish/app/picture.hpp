#pragma once
/// A picture in one call, framed and lit with no set-up.

#include <burnish/gltf/load.hpp>
#include <burnish/render/renderer.hpp>

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

namespace burnish {

/// Give at most one of `camera`, `file_camera`, `eye` and `orbit`. With none, it is a three-quarter view.
struct Viewpoint {
    std::shared_ptr<const Camera> camera{};
    std::optional<NameOrIndex> file_camera{};
    std::optional<glm::vec3> eye{};
    std::optional<glm::vec3> target{}; ///< What `eye` looks at. By default, the middle of the model.
    std::optional<glm::vec2> orbit{};  ///< Azimuth and elevation in degrees, from which the model is framed.
    std::optional<float> fov{};        ///< Vertical, in degrees. By default 45, or the camera's own.
    /// Depth of field, as `Lens` has it. By default a `camera` keeps its own, and any other view focuses on
    /// the target or on the middle of the model.
    std::optional<float> aperture{};
    std::optional<float> focus_distance{};
    std::optional<float> margin{}; ///< As in `FrameOptions`, for a view that is framed.
    glm::dvec3 origin{0}; ///< What `eye` and `target` are relative to, since floats are coarse far from 0.
};

/// What goes round in a turntable. With `MODEL` the environment stays fixed to the camera.
enum class Turn : std::uint8_t { CAMERA, MODEL };
constexpr auto enum_names(Turn) { return detail::names("camera", "model"); }

struct PictureOptions {
    RenderOptions render{};
    Viewpoint viewpoint{};
    /// By default those of a scene, else the studio and a transparent background. Null is darkness.
    std::optional<std::shared_ptr<Environment>> environment{};
    std::optional<Background> background{};
    /// Meters the exposure of a model that brings lights, as `render.auto_exposure` would: lamps from
    /// modelling tools have thousands of candela.
    bool meters_lit_models = true;
    /// Puts a soft shadow under the model, which fades out inside the picture. The default margin is then
    /// 0.14.
    bool ground = false;
    std::optional<NameOrIndex> animation{};
    std::optional<float> time{}; ///< Seconds into the animation. By default 0.
    std::optional<NameOrIndex> variant{};
    /// The number of turntable views, all framed alike. An animation plays meanwhile, unless `time` holds it
    /// still.
    int turntable = 0;
    /// The number of frames of the animation, from a fixed camera.
    int frames = 0;

    LoadOptions load{}; ///< Its `lights` holds for the models in a node too.
    std::string device = "auto";
    /// Called, on the caller's thread, with each thing that the load repaired or skipped.
    std::function<void(const std::string&)> on_warning{};
    /// As in `RendererOptions`, on the caller's thread.
    std::function<void(const std::string&)> on_device_warning{};
    /// In place of `render.size`: 512 pixels high, with the aspect ratio of the viewpoint's camera. A
    /// calibrated camera gives its own size.
    bool size_from_camera = false;
    /// In place of the environment's own: degrees about +Y, and a gain.
    std::optional<float> environment_rotation{};
    std::optional<float> environment_intensity{};
    Turn turn = Turn::CAMERA;
    /// Of the .webp or .mp4 that a `FileWorker` writes. By default an animation plays in real time, and else
    /// it is 30.
    std::optional<float> fps{};
    /// In place of `variant`: a picture for each of the model's variants, or one if it has none. `render`
    /// gives them as a batch, in the file's order.
    bool all_variants = false;
    /// Called with the likely cause, on the caller's thread, if a still or every frame of a sequence is blank
    /// or nearly so. Finding the cause reads the scene again, after `render.on_scene_released`.
    std::function<void(const std::string&)> on_picture_warning{};
    /// For when other threads edit the scene: takes their lock for that reading, until the result is
    /// destroyed.
    std::function<std::shared_ptr<void>()> lock_scene{};
    /// The number of views from all round a sphere, spread evenly. They all look at the middle of the model
    /// from one distance, and an animation holds still at `time`.
    int views = 0;
    /// Draws the model with the middle of its bounds at the origin, and their longest side 1. Lengths in the
    /// other options and in the outputs are then in those units.
    bool normalize = false;
    /// Has a `FileWorker` write each picture's frames into a folder of their own, with a transforms.json.
    bool nerf = false;
    /// These three are as in `RenderMode`, for all that has no `RenderModeAttrib` further down. By default, a
    /// model of points alone gets a size that closes its surface.
    std::optional<float> point_size{};
    std::optional<float> line_width{};
    std::optional<float> edges{};
};

/// How many views the options ask for, or 0 for a still. Throws if they contradict each other.
int frame_count(const PictureOptions& options);

/// Starts the device while the file loads, and closes it again.
Frame render(const std::filesystem::path& model, const PictureOptions& options = {});
/// The node is left as it was. For more than a few pictures, keep a `Renderer` and pass it.
Frame render(const Node& node, const PictureOptions& options = {});
Frame render(Renderer& renderer, const Node& node, const PictureOptions& options = {});

/// A ball with that state, always in the same light and from the same place, so that thumbnails can be
/// compared. The size is by default 256, and the viewpoint is not read.
Frame preview(const RenderState& state, const PictureOptions& options = {});

/// "studio", "none" or a file.
std::shared_ptr<Environment> parse_environment(const std::string& text);

} // namespace burnish
