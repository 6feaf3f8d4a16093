#include "blank_picture.hpp"

#include <burnish/core/attribs.hpp>
#include <burnish/core/color.hpp>
#include <burnish/core/detail/framing.hpp>
#include <burnish/core/detail/in_place.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace burnish {
namespace {

/// A picture is nearly blank if the model covers less of it than a square of a twentieth of its side.
constexpr double min_coverage = 1.0 / 400;

/// The share of the pixels that differ from `empty`, counted only until it reaches `min_coverage`.
double coverage_of(const Image& image, std::span<const std::byte> empty) {
    const auto area = static_cast<double>(image.get_size().area());
    const std::span<const std::byte> bytes = image.bytes();
    double covered = 0;
    for (std::size_t i = 0; i < bytes.size() && covered / area < min_coverage; i += empty.size()) {
        covered += std::ranges::equal(bytes.subspan(i, empty.size()), empty) ? 0 : 1;
    }
    return covered / area;
}

bool is_plain(const Background& background) { return !background.shows_environment && !background.image; }

bool starts_with_background(const Frame& frame, const Background& background) {
    if (!frame.has(Output::COLOR) || !is_plain(background) || background.color.a < 1) {
        return false;
    }
    return std::ranges::all_of(std::array{0, 1, 2}, [&](int channel) {
        const float level = frame.get_color().at<std::uint8_t>(0, 0, channel);
        return std::abs(level - 255 * linear_to_srgb(background.color[channel])) <= 1;
    });
}

/// Small, quick frames of the same view.
class CoverageTest {
public:
    CoverageTest(Renderer& renderer, const DrawnView& view, float time)
        : renderer_(renderer),
          options_{.size = view.frame.get_size(), .quality = Quality::FAST, .time = time} {
        const auto [width, height] = view.frame.get_size();
        if (const int step = std::max(width, height) / 128;
            step > 1 && !view.camera->get_lens().calibration) {
            options_.size = Size(std::max(width / step, 1), std::max(height / step, 1));
        }
    }

    double of(const Node& node, const Camera& camera) const {
        const Surroundings nothing{.environment = nullptr, .shadows = {.enabled = false}};
        return coverage_of(renderer_.render(node, nothing, camera, options_).get_color(),
                           std::array<std::byte, 4>{});
    }

private:
    Renderer& renderer_;
    RenderOptions options_;
};

std::string why_nothing_can_draw(const Node& node) {
    if (std::ranges::any_of(nodes_of(node), [](const Node* each) { return each->get_mesh() != nullptr; })) {
        return "every mesh is hidden, wholly transparent or scaled to nothing";
    }
    const auto* model = dynamic_cast<const Model*>(&node);
    const std::size_t scenes = model ? model->get_asset().scenes.size() : 0;
    return scenes > 1 ? fmt::format("this scene has no mesh; the file has {} scenes, so try another", scenes)
                      : "there is no mesh";
}

std::string why_it_matches_the_background(const Node& node, const Surroundings& surroundings) {
    const bool is_lit = (surroundings.environment && surroundings.environment->get_intensity() > 0) ||
                        std::ranges::any_of(nodes_of(node), [](const Node* each) {
                            return dynamic_cast<const Light*>(each) && each->get_visible();
                        });
    return is_lit ? "the model has the colour of the background; try another background or exposure"
                  : "there is no light and no environment";
}

std::shared_ptr<Node> without_culling(const Node& node) {
    std::shared_ptr<Node> root = Node::create();
    root->set_attrib(CullFaceAttrib::create(CullMode::NONE), INT32_MAX).add(detail::clone_in_place(node));
    return root;
}

std::shared_ptr<Camera> without_planes(const Camera& camera) {
    Lens lens = camera.get_lens();
    lens.near = lens.far = std::nullopt;
    std::shared_ptr<Camera> open = Camera::create(lens);
    detail::place_like(*open, camera);
    return open;
}

/// Up to about 10,000, evenly chosen, and relative to the eye.
std::vector<glm::vec3> some_vertices(const Node& node, const Camera& camera) {
    const glm::dvec3 eye = detail::world_matrix_of(&camera)[3];
    std::size_t count = 0;
    detail::visit_framed_positions(node, eye,
                                   [&](std::span<const glm::vec3> positions) { count += positions.size(); });
    const std::size_t step = count / 10'000 + 1;
    std::vector<glm::vec3> vertices;
    detail::visit_framed_positions(node, eye, [&](std::span<const glm::vec3> positions) {
        std::ranges::copy_if(positions, std::back_inserter(vertices),
                             [&](const glm::vec3&) { return --count % step == 0; });
    });
    return vertices;
}

/// Where the points that are in view lie in the picture, from -1 to 1.
std::vector<glm::vec3> places_in_view(const DrawnView& view, std::span<const glm::vec3> points) {
    const Lens& lens = view.camera->get_lens();
    const detail::Affine pose = detail::world_matrix_of(view.camera.get());
    const glm::vec3 forward = -glm::normalize(pose[2]);
    std::vector<glm::dvec3> between_planes;
    for (const glm::vec3& point : points) {
        const float depth = lens.model == LensModel::PINHOLE ? glm::dot(point, forward) : glm::length(point);
        if (depth > lens.near.value_or(0) && depth < lens.far.value_or(HUGE_VALF)) {
            between_planes.push_back(pose[3] + glm::dvec3(point));
        }
    }
    const Size size = view.frame.get_size();
    std::vector<glm::vec3> places;
    for (const glm::dvec2& pixel : view.camera->project(between_planes, size)) {
        const glm::dvec2 place = (2.0 * pixel + 1.0) / glm::dvec2(size.width, size.height) - 1.0;
        if (std::abs(place.x) <= 1 && std::abs(place.y) <= 1) {
            places.emplace_back(place, 1);
        }
    }
    return places;
}

/// The size of the box that leaves out a tenth of the points on each side.
glm::vec3 size_of_bulk(std::vector<glm::vec3> points) {
    glm::vec3 size(0);
    for (int axis = 0; axis < 3 && !points.empty(); ++axis) {
        std::ranges::sort(points, {}, [axis](const glm::vec3& point) { return point[axis]; });
        size[axis] = points[points.size() - 1 - points.size() / 10][axis] - points[points.size() / 10][axis];
    }
    return size;
}

bool spreads_over_view(const Node& node, const DrawnView& view) {
    const glm::vec3 size = size_of_bulk(places_in_view(view, some_vertices(node, *view.camera))) / 2.0f;
    return size.x * size.y > 10 * min_coverage && detail::can_draw(node);
}

std::string why_it_is_not_in_view(const Node& node, const DrawnView& view, const CoverageTest& coverage) {
    if (!detail::can_draw(node)) {
        return why_nothing_can_draw(node);
    }
    if (coverage.of(*without_culling(node), *view.camera) >= min_coverage) {
        return "the camera sees only the backs of faces, which are not drawn";
    }
    if (coverage.of(node, *without_planes(*view.camera)) >= min_coverage) {
        return "the camera's near or far plane cuts the model off";
    }
    const std::vector<glm::vec3> vertices = some_vertices(node, *view.camera);
    if (places_in_view(view, vertices).empty()) {
        return "the model lies outside the camera's view";
    }
    const float whole = 2 * glm::length(detail::framed_bounds(node).half_size());
    if (const float bulk = glm::length(size_of_bulk(vertices)); bulk < whole / 10) {
        return fmt::format(
            "most of the model lies within {:.4g} m, but a stray part makes it {:.4g} m across", bulk, whole);
    }
    return "the model is too small, thin or sparse in this view";
}

} // namespace

bool surely_shows_model(const Frame& frame, const Background& background) {
    const bool goes_by_color = frame.has(Output::COLOR) && is_plain(background);
    return std::ranges::any_of(frame.get_outputs(), [&](Output output) {
        const bool counts =
            goes_by_color ? output == Output::COLOR : is_label(output) || is_plain(background);
        const Image& image = frame.get(output);
        return counts &&
               coverage_of(image, image.bytes().first(format_of(output).bytes_per_pixel())) >= min_coverage;
    });
}

std::optional<std::string> explain_blank_picture(Renderer& renderer, const Node& node,
                                                 const Surroundings& surroundings, const DrawnView& view,
                                                 float time) {
    // No pixel tells a model from an environment or a photograph behind it, and a test frame for each such
    // picture would be slow.
    if (!is_plain(surroundings.background) && spreads_over_view(node, view)) {
        return std::nullopt;
    }
    const CoverageTest coverage(renderer, view, time);
    if (coverage.of(node, *view.camera) < min_coverage) {
        return "the picture is blank or nearly so: " + why_it_is_not_in_view(node, view, coverage);
    }
    if (starts_with_background(view.frame, surroundings.background)) {
        return "the picture is blank or nearly so: " + why_it_matches_the_background(node, surroundings);
    }
    return std::nullopt;
}

} // namespace burnish
