#pragma once

#include "binding.hpp"

#include <unistd.h>

#include <mutex>
#include <thread>

namespace burnish::python {

using Outputs = std::variant<Output, std::vector<Output>>;

void warn_of_shader(const std::string& message);
void warn_of_device(const std::string& message);

/// Holds the GIL while the scene is read, which keeps other Python threads from editing it, and no longer.
template <class Options, class Draw> auto release_after_reading(Options& options, Draw draw) {
    std::optional<WithoutGil> released;
    options.on_scene_released = [&released] { released.emplace(); };
    options.on_progress = make_checkpoint();
    return draw();
}

/// A renderer or a window. Threads that share one take turns.
template <class T> class Shared {
public:
    explicit Shared(T object) : object_(std::move(object)) {}

    template <class Use> auto use(Use function) {
        if (user_ == std::this_thread::get_id()) {
            throw Error(
                "it is in the middle of a call, so a signal handler or a warning's hook cannot use it");
        }
        std::unique_lock lock(mutex_, std::try_to_lock);
        if (!lock && process_ != getpid()) {
            throw DeviceError("this process was forked in the middle of a call. Start workers with 'spawn'");
        }
        if (!lock) {
            const WithoutGil released; // The thread that has the lock needs the GIL to finish.
            lock.lock();
        }
        user_ = std::this_thread::get_id();
        const std::shared_ptr<void> leaving(nullptr, [this](void*) { user_ = {}; });
        return function(object_);
    }

    template <class Options, class Draw> auto draw(Options& options, Draw function) {
        return use(
            [&](T& object) { return release_after_reading(options, [&] { return function(object); }); });
    }

private:
    pid_t process_ = getpid();
    std::mutex mutex_;
    std::thread::id user_; ///< The GIL guards it.
    T object_;
};

/// A number, "auto", or None for the default.
using Exposure = std::optional<std::variant<float, std::string>>;

/// With `is_exposure_given`, a picture's options can tell 1 from the default.
struct GivenOptions : RenderOptions {
    bool is_exposure_given = false;
    bool size_from_camera = false;
};

/// A size, or "camera".
using PictureSize = std::optional<std::variant<std::string, Size>>;

inline void read_size(const std::optional<Size>& size, GivenOptions& options) { options.size = size; }

inline void read_size(const PictureSize& size, GivenOptions& options) {
    if (const Size* pixels = size ? std::get_if<Size>(&*size) : nullptr) {
        options.size = *pixels;
    } else if (size) {
        burnish::detail::require(std::get<std::string>(*size) == "camera",
                                 "size must be in pixels, or 'camera'");
        options.size_from_camera = true;
    }
}

/// True, False or a name of `Denoise`.
using DenoiseArgument = std::variant<bool, std::string>;
using SeedArgument = Hinted<"int">;
/// True, False or metres.
using OcclusionArgument = Hinted<"bool | float">;

void read_occlusion(const OcclusionArgument& argument, RenderOptions& options);
Denoise read_denoise(const DenoiseArgument& argument);
std::uint32_t read_seed(const SeedArgument& argument);

Renderer start_renderer(const std::string& device, RendererOptions options = {});

/// Calls `define(function, arguments...)`. The function takes `Before`, then `size`, then `After` and the
/// keywords that every render has, and passes `body` the options and then the rest. The tuples describe the
/// rest.
template <class SizeArgument, class... Before> struct SizedSignature {
    template <class... After, class Define, class Body, class First, class Second>
    static void define(Define define, Body body, const First& before, const Second& after) {
        const auto function = [body](Before... first, const SizeArgument& size, After... second,
                                     const Outputs& outputs, Quality quality, const Exposure& exposure,
                                     ToneMapping tone_mapping, int passes, float bloom, int bounces,
                                     const DenoiseArgument& denoise, const SeedArgument& seed, Method method,
                                     const OcclusionArgument& ambient_occlusion, float label_alpha,
                                     const std::optional<std::shared_ptr<Snapshot>>& flow_to) {
            const float* gain = exposure ? std::get_if<float>(&*exposure) : nullptr;
            burnish::detail::require(!exposure || gain || std::get<std::string>(*exposure) == "auto",
                                     "exposure must be a number or 'auto'");
            const auto* one = std::get_if<Output>(&outputs);
            RenderOptions options{.outputs = one ? std::vector{*one} : std::get<std::vector<Output>>(outputs),
                                  .quality = quality,
                                  .exposure = gain ? *gain : 1,
                                  .tone_mapping = tone_mapping,
                                  .auto_exposure = exposure && !gain,
                                  .passes = passes,
                                  .bloom = bloom,
                                  .bounces = bounces,
                                  .denoise = read_denoise(denoise),
                                  .seed = read_seed(seed),
                                  .method = method,
                                  .label_alpha = label_alpha,
                                  .flow_to = flow_to.value_or(nullptr)};
            read_occlusion(ambient_occlusion, options);
            GivenOptions given{std::move(options), exposure.has_value()};
            read_size(size, given);
            return body(std::move(given), std::forward<Before>(first)..., std::forward<After>(second)...);
        };
        std::apply(
            [&](const auto&... arguments) { define(function, arguments...); },
            std::tuple_cat(before, std::tuple("size"_a = py::none(), py::kw_only()), after,
                           std::tuple("outputs"_a = py::make_tuple("color"), "quality"_a = "good",
                                      "exposure"_a = py::none(), "tone_mapping"_a = "neutral",
                                      "passes"_a = RenderOptions().passes, "bloom"_a = 0.0,
                                      "bounces"_a = RenderOptions().bounces, "denoise"_a.noconvert() = true,
                                      "seed"_a = 0, "method"_a = "auto", "ambient_occlusion"_a = false,
                                      "label_alpha"_a = 0.5, "flow_to"_a = py::none())));
    }
};

template <class... Before> using RenderSignature = SizedSignature<std::optional<Size>, Before...>;

template <class Scope> auto as_function(Scope& scope, const char* name, const char* doc) {
    return [&scope, name, doc](auto function, const auto&... arguments) {
        scope.def(name, std::move(function), arguments..., doc);
    };
}

} // namespace burnish::python
