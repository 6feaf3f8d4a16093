#pragma once

#include <burnish/core/camera.hpp>
#include <burnish/core/scene.hpp>
#include <burnish/render/annotation.hpp>
#include <burnish/render/frame.hpp>
#include <burnish/render/snapshot.hpp>
#include <burnish/render/worlds.hpp>
#include <burnish/shading/shader_key.hpp>

#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace burnish {

enum class Quality : std::uint8_t {
    FAST, ///< No anti-aliasing.
    GOOD, ///< Four samples in each pixel.
    BEST, ///< Path traced.
};
constexpr auto enum_names(Quality) { return detail::names("fast", "good", "best"); }

enum class Denoise : std::uint8_t {
    OFF,
    ON,   ///< The built-in filter.
    OIDN, ///< Intel's Open Image Denoise. A render throws `DeviceError` if that is not installed.
};
constexpr auto enum_names(Denoise) { return detail::names("off", "on", "oidn"); }

/// How the first surface in each pixel is found. Only the shadows differ: those of rays are hard.
enum class Method : std::uint8_t {
    AUTO,   ///< Whichever is quicker for the device, the size and what is in view.
    RASTER, ///< With shadow maps. It cannot give the best quality.
    RAYS,   ///< With shadow rays.
};
constexpr auto enum_names(Method) { return detail::names("auto", "raster", "rays"); }

struct RenderOptions {
    OptionalSize size{}; ///< By default that of a calibrated camera, else 512.
    std::vector<Output> outputs{Output::COLOR};
    Quality quality = Quality::GOOD;
    float exposure = 1; ///< Multiplies nits. At 1, one nit is display white before tone mapping.
    ToneMapping tone_mapping = ToneMapping::NEUTRAL;
    float time = 0; ///< The shaders' clock, in seconds. It poses nothing.

    bool auto_exposure = false; ///< Meters each view first. `exposure` then multiplies the result.
    int passes = 32;            ///< Paths for each pixel, at the best quality.
    float bloom = 0;            ///< How much of the light past display white spreads as a glow, from 0 to 1.
    /// Called once the scene has been read, before the drawing. From then on other threads may edit it, so
    /// this is the place to release a lock.
    std::function<void()> on_scene_released{};
    /// Called between the views of a batch, the tiles of a picture and the passes of the best quality. If it
    /// throws, the render ends with that exception, and the renderer is unharmed.
    std::function<void()> on_progress{};

    // For the best quality.
    int bounces = 32; ///< How often a path may be reflected or refracted, from 0 to 255.
    Denoise denoise = Denoise::ON;
    std::uint32_t seed = 0; ///< The same seed gives the same picture on the same device.

    Method method = Method::AUTO;

    /// Below the best quality, darkens the environment's light in corners and under things.
    bool ambient_occlusion = false;
    /// How far that reaches, in metres. By default, a share of the picture's height at each surface's
    /// distance.
    std::optional<float> ambient_occlusion_reach{};

    float label_alpha =
        0.5f; ///< The least alpha at which a blended surface counts in the AOVs. Above 0, and up to 1.
    std::shared_ptr<const Snapshot> flow_to{}; ///< The other moment, for the two flow outputs.
};

enum class OnShaderError : std::uint8_t { RAISE, FALLBACK };
constexpr auto enum_names(OnShaderError) { return detail::names("raise", "fallback"); }

struct RendererOptions {
    /// With FALLBACK, a surface whose effects do not compile is drawn without them, with one warning.
    OnShaderError on_shader_error = OnShaderError::RAISE;
    /// Called on the thread that renders. The library prints nothing itself.
    std::function<void(const std::string&)> on_warning{};
    /// Times each pass, for `RenderStats::passes`. Each call then waits for the device.
    bool profile = false;
    /// Called, once in a process, if "auto" passes over a GPU that does not open. Without it, `on_warning`
    /// is.
    std::function<void(const std::string&)> on_device_warning{};
};

struct RenderStats {
    std::uint64_t programs_compiled = 0; ///< Since the renderer was made.
    std::uint64_t bytes_uploaded = 0;    ///< Since the renderer was made.
    std::uint64_t gpu_bytes = 0;         ///< Held now, in buffers and textures.
    std::uint64_t draw_calls = 0;        ///< That drew meshes, in the last call. A multi-draw counts as one.
    std::uint64_t triangles = 0;         ///< In the last call.
    /// The seconds on the device of each pass of the last call. Empty without `RendererOptions::profile`.
    std::map<std::string, double> passes{};
};

/// The views of a batch. There is one scene or N, and N cameras or one, which may have N poses.
struct Views {
    std::vector<std::shared_ptr<const Scene>> scenes;
    std::vector<std::shared_ptr<const Camera>> cameras;
    std::vector<glm::mat4> poses{}; ///< World matrices, in place of the camera's own.
};

/// The surface at one pixel, as the labels of a frame have it.
struct Pick {
    std::shared_ptr<Node> node;
    int triangle = 0;
    glm::vec3 position{0};
    glm::vec3 normal{0};
};

struct RayOptions {
    float max_distance = std::numeric_limits<float>::infinity(); ///< Metres.
    float time = 0;                                              ///< The shaders' clock.
    /// Both are as in `RenderOptions`.
    std::function<void()> on_scene_released{};
    std::function<void()> on_progress{};
};

/// The first surface along each ray, as the outputs of a frame have it. A miss has zeros, and a `triangle` of
/// -1.
struct Hits {
    std::vector<float> distance; ///< Metres from the origin, however long the direction is.
    std::vector<glm::vec3> position;
    std::vector<glm::vec3> normal;
    std::vector<std::uint32_t> id;
    std::vector<std::uint32_t> label;
    std::vector<std::int32_t> triangle;
};

/// Finds an OpenGL function by its name, as `glfwGetProcAddress` and `eglGetProcAddress` do.
using GetProcAddress = std::function<void (*(const char*))()>;

struct DrawOptions {
    unsigned framebuffer = 0; ///< OpenGL's name for it. 0 is the window's.
    glm::ivec4 viewport{0};   ///< x, y, width and height in pixels, from the bottom left as in OpenGL.
    /// Replaces what the viewport holds. If false, the scene is laid over the host's picture and hidden by
    /// its depth, and a plain background is left out.
    bool clear = true;
    RenderOptions render{}; ///< Its size and outputs are not read.
};

class Engine;

/// The devices that EGL offers and `CUDA_VISIBLE_DEVICES` allows: "gpu:0" and so on, then "cpu". Throws
/// `DeviceError` if there is no EGL.
std::vector<std::string> devices();

/// Whether the text has the form of a device's name, or is "auto" or "gpu". The device need not exist.
bool is_device_name(std::string_view text);

/// Draws scenes on one device, with no display. It only reads them and keeps its own caches, which it frees
/// when their sources die, so scenes and renderers may be destroyed in any order, and several threads may
/// each render one scene with a renderer of their own. A renderer may move between threads, and serves one
/// at a time. Each call leaves the thread's current EGL context as it found it.
class Renderer {
public:
    /// "cpu", "gpu", "gpu:N" or "auto". That means the variable `BURNISH_DEVICE` if it is set, and else the
    /// first of `devices()` that works. Throws `DeviceError`, with the cause and the remedy.
    explicit Renderer(std::string_view device = "auto", const RendererOptions& options = {});
    /// Works in the caller's OpenGL 4.5 context, which must be current now, in every later call, and when the
    /// renderer is closed or destroyed. docs/embedding.md says what state a call leaves.
    static Renderer from_current_context(const GetProcAddress& get_proc_address,
                                         const RendererOptions& options = {});
    Renderer(Renderer&& other) noexcept;
    Renderer& operator=(Renderer&& other) noexcept;
    ~Renderer();

    Frame render(const Scene& scene, const Camera& camera, const RenderOptions& options = {});
    /// Draws any subtree where it stands in its own graph.
    Frame render(const Node& root, const Surroundings& surroundings, const Camera& camera,
                 const RenderOptions& options = {});

    /// What N calls of `render` would give, with few draw calls and overlapped read-back. One scene with the
    /// same camera twice throws, as it is always a mistake.
    Frame render_batch(const Views& views, const RenderOptions& options = {});
    /// Leaves the pixels on the GPU, which must be NVIDIA's.
    CudaFrame render_batch_to_cuda(const Views& views, const RenderOptions& options = {});

    /// Each world from each camera. A camera at or below a listed node follows it.
    Frame render_worlds(const Worlds& worlds, const std::vector<std::shared_ptr<const Camera>>& cameras,
                        const RenderOptions& options = {});
    CudaFrame render_worlds_to_cuda(const Worlds& worlds,
                                    const std::vector<std::shared_ptr<const Camera>>& cameras,
                                    const RenderOptions& options = {});

    /// Draws the colour at the texture's size, and leaves it on the device. This renderer then shows it
    /// wherever the texture is used, in that same scene too, until the texture is updated. Its own pixels
    /// stay as they were.
    void render_to_texture(const Scene& scene, const Camera& camera, const Texture& texture,
                           const RenderOptions& options = {});

    /// For a renderer from `from_current_context`. It writes sRGB colour and OpenGL's ordinary depth, so the
    /// camera must state `near` and `far`.
    void draw(const Scene& scene, const Camera& camera, const DrawOptions& options);

    /// What a picture of that size shows at a pixel, if anything. The top left pixel's centre is (0, 0).
    std::optional<Pick> pick(const Scene& scene, const Camera& camera, Size size, const glm::vec2& pixel,
                             float time = 0);

    /// Rays meet both sides of a triangle, and no point or line. There are as many directions as origins, and
    /// none is 0.
    Hits cast_rays(const Scene& scene, std::span<const glm::vec3> origins,
                   std::span<const glm::vec3> directions, const RayOptions& options = {});

    /// Keeps the poses of this moment, for `RenderOptions::flow_to`. `time` is the shaders' clock.
    std::shared_ptr<Snapshot> snapshot(const Scene& scene, const Camera& camera, float time = 0);

    /// One for each object, in their order. Each must be in the scene.
    std::vector<Annotation> annotate(const Scene& scene, const Camera& camera,
                                     const std::vector<std::shared_ptr<Node>>& objects,
                                     const AnnotationOptions& options = {});

    /// Compiles and uploads what rendering the scene with these options needs, from any camera, and what
    /// `pick` needs.
    void prepare(const Scene& scene, const RenderOptions& options = {});

    /// Frees everything. Any later call but this one throws `Error`.
    void close();
    bool is_closed() const { return !engine_; }

    /// As `devices()` names it, or "host".
    const std::string& get_device() const;
    /// The chip and the OpenGL version, for people.
    const std::string& get_driver() const;
    RenderStats get_stats() const;

private:
    explicit Renderer(std::unique_ptr<Engine> engine);
    Engine& open() const;
    /// As `open`, and replaces an engine whose device was reset.
    Engine& ready();

    std::unique_ptr<Engine> engine_;
};

} // namespace burnish
