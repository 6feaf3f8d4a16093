#include "commands.hpp"

#include <burnish/core/detail/animation_writer.hpp>
#include <burnish/core/detail/files.hpp>
#include <burnish/core/detail/precise.hpp>
#include <burnish/core/detail/require.hpp>
#include <burnish/core/surface_attribs.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>

namespace burnish::cli {
namespace {

/// Adds an option whose text is passed to `take`. If that throws, it is a usage error.
CLI::Option* add_option(CLI::App& command, const std::string& name, const std::string& form,
                        const std::string& help, std::function<void(const std::string&)> take) {
    const auto checked = [name, take = std::move(take)](const std::string& text) {
        try {
            take(text);
        } catch (const std::invalid_argument& error) {
            throw CLI::ValidationError(name, error.what());
        }
    };
    return command.add_option_function<std::string>(name, checked, help)->type_name(form);
}

template <NamedEnum E>
void add_choice(CLI::App& command, const std::string& name, E& value, std::string_view help) {
    add_option(command, name, fmt::format("{}", fmt::join(names_of<E>, "|")),
               fmt::format("{} (default: {})", help, to_string(value)),
               [&value](const std::string& text) { value = from_string<E>(text); });
}

/// The parts are trimmed, and empty ones are kept.
std::vector<std::string> split(const std::string& text, char separator) {
    std::vector<std::string> parts(1);
    for (const char letter : text) {
        if (letter == separator) {
            parts.emplace_back();
        } else {
            parts.back() += letter;
        }
    }
    std::ranges::for_each(parts, [](std::string& part) { CLI::detail::trim(part); });
    return parts;
}

template <class Number> std::vector<Number> parse_numbers(const std::string& text, char separator) {
    std::vector<Number> numbers;
    for (const std::string& digits : split(text, separator)) {
        const char* const end = digits.data() + digits.size();
        const std::from_chars_result result = std::from_chars(digits.data(), end, numbers.emplace_back());
        if (result.ec != std::errc() || result.ptr != end || !std::isfinite(numbers.back())) {
            throw std::invalid_argument(fmt::format("'{}' is not a number that it takes", digits));
        }
    }
    return numbers;
}

template <int N, class Number = float> glm::vec<N, Number> parse_vector(const std::string& text) {
    const std::vector<Number> numbers = parse_numbers<Number>(text, ',');
    if (numbers.size() != N) {
        throw std::invalid_argument(
            fmt::format("'{}' has {} numbers, and needs {}", text, numbers.size(), N));
    }
    glm::vec<N, Number> vector;
    std::ranges::copy(numbers, &vector.x);
    return vector;
}

float parse_float(const std::string& text) { return parse_vector<1>(text).x; }

Size parse_size(const std::string& text) {
    const std::vector<int> sides = parse_numbers<int>(detail::lower_case(text), 'x');
    detail::require(!sides.empty() && sides.size() <= 2 && std::ranges::min(sides) > 0,
                    "give a size such as 512 or 800x600");
    return {sides.front(), sides.back()};
}

/// No colour has a dot or a slash in it.
Background parse_background(const std::string& text) {
    return text.find_first_of("./") == std::string::npos ? Background::parse(text)
                                                         : Background::photograph(Texture::load(text));
}

/// It is a flag, so that a model's name may follow it. Its value comes only after an equals sign.
void add_occlusion_option(CLI::App& command, RenderOptions& render) {
    add_option(command, "--ambient-occlusion", "", "Darken corners; add =METRES to say how far that reaches",
               [&](const std::string& text) {
                   render.ambient_occlusion = true;
                   if (text != "true") {
                       render.ambient_occlusion_reach =
                           detail::require_positive("the reach", parse_float(text));
                   }
               })
        ->expected(0);
}

void add_viewpoint_options(CLI::App& command, Viewpoint& view) {
    using Text = const std::string&;
    CLI::Option* eye = add_option(command, "--eye", "X,Y,Z", "Where the camera stands", [&](Text text) {
        const glm::dvec3 place = parse_vector<3, double>(text);
        view.origin = detail::origin_near(place);
        view.eye = detail::require_finite("eye", glm::vec3(place - view.origin));
    });
    // CLI11 calls these in the order in which they were added, so the eye has set the origin by now.
    add_option(command, "--target", "X,Y,Z", "What it looks at (default: the model's middle)",
               [&](Text text) {
                   view.target = detail::require_finite(
                       "target", glm::vec3(parse_vector<3, double>(text) - view.origin));
               })
        ->needs(eye);
    CLI::Option* orbit =
        add_option(command, "--orbit", "AZIMUTH,ELEVATION", "Frame the model from this side (default: 35,20)",
                   [&](Text text) { view.orbit = parse_vector<2>(text); })
            ->excludes(eye);
    CLI::Option* camera =
        add_option(command, "--camera", "NAME|INDEX", "One of the file's cameras", [&](Text text) {
            view.file_camera = text;
        })->excludes(eye, orbit);
    add_option(command, "--margin", "SHARE",
               "How much of a framed picture stays empty on each side (default: 0.05, or 0.14 with --ground)",
               [&](Text text) {
                   const float margin = view.margin.emplace(parse_float(text));
                   detail::require(margin >= 0 && margin < 0.5f, "give at least 0, and less than 0.5");
               })
        ->excludes(eye, camera);
    add_option(command, "--fov", "DEGREES", "The vertical field of view (default: 45)",
               [&](Text text) { Lens{.fov_y = view.fov.emplace(parse_float(text))}.check(); });
    add_option(command, "--aperture", "METRES",
               "The lens's diameter, for depth of field at the best quality (default: 0)",
               [&](Text text) { Lens{.aperture = view.aperture.emplace(parse_float(text))}.check(); });
    add_option(
        command, "--focus-distance", "METRES", "How far away it is sharp (default: at the target)",
        [&](Text text) { Lens{.focus_distance = view.focus_distance.emplace(parse_float(text))}.check(); });
}

void add_light_options(CLI::App& command, PictureOptions& picture, std::string& environment) {
    using Text = const std::string&;
    command
        .add_option("--environment", environment,
                    "The light all around: .hdr, .exr or a picture (default: studio)")
        ->type_name("FILE|studio|none");
    add_option(command, "--environment-rotation", "DEGREES", "Turns it about the vertical (default: 0)",
               [&](Text text) { picture.environment_rotation = parse_float(text); });
    add_option(command, "--environment-intensity", "N", "Multiplies its light (default: 1)", [&](Text text) {
        picture.environment_intensity = detail::require_within("the intensity", parse_float(text), 0);
    });
    command.add_flag_callback(
        "--no-lights", [&] { picture.load.lights = false; }, "Leave out the file's lights");
}

void add_path_options(CLI::App& command, RenderOptions& render) {
    const auto add_count = [&](const char* name, auto& value, std::int64_t low, std::int64_t high,
                               std::string_view help) {
        command.add_option(name, value, fmt::format("{}, at the best quality (default: {})", help, value))
            ->check(CLI::Range(low, high).description(""))
            ->type_name("N");
    };
    add_count("--passes", render.passes, 1, 1024, "Paths for each pixel");
    add_count("--bounces", render.bounces, 0, 255, "How often a path may bounce");
    add_count("--seed", render.seed, 0, std::numeric_limits<std::uint32_t>::max(), "Chooses the noise");
    add_choice(command, "--denoise", render.denoise, "The best quality's filter; oidn is Open Image Denoise");
}

void add_render_mode_options(CLI::App& command, PictureOptions& picture) {
    using Text = const std::string&;
    add_option(command, "--point-size", "PIXELS",
               "The diameter of points (default: 1, or for a point cloud what closes its surface)",
               [&](Text text) {
                   RenderModeAttrib::create({.point_size = picture.point_size.emplace(parse_float(text))});
               });
    add_option(command, "--line-width", "PIXELS", "The width of lines and edges (default: 1)",
               [&](Text text) {
                   RenderModeAttrib::create({.line_width = picture.line_width.emplace(parse_float(text))});
               });
    add_option(command, "--edges", "all|DEGREES",
               "Draw every edge, or boundaries and the creases that are sharper than this", [&](Text text) {
                   RenderModeAttrib::create(
                       {.edges = picture.edges.emplace(text == "all" ? 0 : parse_float(text))});
               });
}

void add_animation_options(CLI::App& command, PictureOptions& picture) {
    using Text = const std::string&;
    add_option(command, "--animation", "NAME|INDEX", "Pose the model (default with --time or --frames: 0)",
               [&](Text text) { picture.animation = text; });
    add_option(command, "--time", "SECONDS", "The moment of the animation (default: 0)", [&](Text text) {
        picture.time = picture.render.time = parse_float(text);
        picture.animation = picture.animation.value_or(0);
    });
}

} // namespace

void add_look_options(CLI::App& command, PictureOptions& picture, std::string& environment) {
    using Text = const std::string&;
    RenderOptions& render = picture.render;
    add_option(
        command, "--size", "WIDTHxHEIGHT|camera",
        "One number is a square, and camera takes its aspect ratio (default: 512, or in a window 880x720)",
        [&](Text text) {
            picture.size_from_camera = text == "camera";
            render.size = picture.size_from_camera ? std::nullopt : std::optional(parse_size(text));
        });
    add_option(command, "--device", "auto|cpu|gpu|gpu:N", "As `burnish doctor` lists them (default: auto)",
               [&](Text text) {
                   detail::require(is_device_name(text), "give auto, cpu, gpu or gpu:N");
                   picture.device = text;
               });
    add_viewpoint_options(command, picture.viewpoint);
    add_light_options(command, picture, environment);
    add_option(command, "--background", "transparent|environment|#rrggbb|NAME|FILE",
               "A CSS colour's name, such as white, or a picture (default: transparent)",
               [&](Text text) { picture.background = parse_background(text); });
    add_option(command, "--exposure", "N|auto",
               "Multiplies the light (default: auto if the file has lights, else 1)", [&](Text text) {
                   picture.meters_lit_models = false;
                   render.auto_exposure = text == "auto";
                   render.exposure =
                       render.auto_exposure ? 1 : detail::require_within("exposure", parse_float(text), 0);
               });
    add_option(command, "--bloom", "0..1", "A glow around bright light (default: 0)",
               [&](Text text) { render.bloom = detail::require_within("bloom", parse_float(text), 0, 1); });
    add_render_mode_options(command, picture);
    add_occlusion_option(command, render);
    add_choice(command, "--method", render.method, "How the first surface is found");
    add_path_options(command, render);
    add_choice(command, "--tone-mapping", render.tone_mapping, "How bright light is shown");
    add_animation_options(command, picture);
    add_option(command, "--variant", "NAME", "One of the file's material variants",
               [&](Text text) { picture.variant = text; });
    add_load_options(command, picture.load);
}

void add_frame_options(CLI::App& command, PictureOptions& picture) {
    using Text = const std::string&;
    RenderOptions& render = picture.render;
    add_option(command, "--outputs", "color,depth,...",
               fmt::format("Any of {} (default: color)",
                           fmt::join(std::span(names_of<Output>).first(index_of(Output::FLOW)), ", ")),
               [&](Text text) {
                   render.outputs.clear();
                   for (Text name : split(text, ',')) {
                       render.outputs.push_back(from_string<Output>(name));
                       detail::require(!is_flow(render.outputs.back()),
                                       "flow needs a snapshot, which only a program can make");
                   }
               });
    add_option(command, "--label-alpha", "0..1",
               "The least alpha at which a blended surface counts in ids and depth (default: 0.5)",
               [&](Text text) {
                   render.label_alpha =
                       detail::require_within("it", detail::require_positive("it", parse_float(text)), 0, 1);
               });
    add_choice(command, "--quality", render.quality, "good adds anti-aliasing, and best is path traced");
    command.add_flag("--ground", picture.ground, "Put a soft shadow under the model");
    command.add_flag("--all-variants", picture.all_variants, "A picture for each material variant")
        ->excludes("--variant");
    const auto count_range = CLI::Range(1, 100'000).description("");
    CLI::Option* turntable =
        command.add_option("--turntable", picture.turntable, "Go round the model in N frames")
            ->check(count_range)
            ->type_name("N");
    add_choice(command, "--turn", picture.turn, "What goes round in a turntable");
    add_option(command, "--frames", "N", "Play the animation in N frames",
               [&](Text text) {
                   picture.frames = parse_numbers<int>(text, ',').front();
                   picture.animation = picture.animation.value_or(0);
               })
        ->check(count_range)
        ->excludes(turntable);
    command.add_option("--views", picture.views, "N views from all round a sphere")
        ->check(count_range)
        ->type_name("N")
        ->excludes("--turntable", "--frames", "--eye", "--orbit", "--camera");
    command.add_flag("--normalize", picture.normalize, "Scale and move the model into the unit cube");
    command.add_flag("--nerf", picture.nerf,
                     "A folder for each model, with its frames and a transforms.json");
    add_option(command, "--fps", "N", "Frames a second in a .webp or .mp4 (default: real time, or else 30)",
               [&](Text text) { picture.fps = detail::require_fps(parse_float(text)); });
}

} // namespace burnish::cli
