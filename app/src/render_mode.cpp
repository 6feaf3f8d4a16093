#include "render_mode.hpp"

#include "staging.hpp"
#include "viewpoint.hpp"

#include <burnish/core/detail/framing.hpp>
#include <burnish/core/detail/parallel.hpp>

namespace burnish {
namespace {

constexpr std::size_t neighbours = 8;

bool is_unsized_point_cloud(const Node& node) {
    if (!dynamic_cast<const Model*>(&node) || node.get_net_state().get_attrib<RenderModeAttrib>()) {
        return false;
    }
    std::vector<const Node*> drawn = nodes_of(node);
    std::erase_if(drawn, [](const Node* each) { return !each->get_mesh(); });
    return !drawn.empty() && std::ranges::all_of(drawn, [](const Node* each) {
        return each->get_mesh()->get_data()->mode == PrimitiveMode::POINTS;
    });
}

/// To the farthest of its nearest `neighbours`. It is infinite if there are too few.
float reach_of_neighbours(const glm::vec3& centre, std::span<const glm::vec3> points) {
    std::array<float, neighbours> squares{};
    squares.fill(HUGE_VALF);
    for (const glm::vec3& point : points) {
        if (const float square = glm::dot(point - centre, point - centre);
            square > 0 && square < squares.back()) {
            squares.back() = square;
            std::ranges::sort(squares);
        }
    }
    return std::sqrt(squares.back());
}

/// Discs that are scattered at random, with n of them over each place on average, leave exp(-n) of a surface
/// open. This asks for n = 4 around some of the points, and takes the size that serves three quarters of
/// those.
float closing_point_size(const Node& node, const Camera& camera, Size size) {
    constexpr std::size_t samples = 96;
    const glm::dvec3 origin = detail::framing_origin(node);
    std::vector<glm::vec3> points;
    detail::visit_framed_positions(node, origin, [&](std::span<const glm::vec3> own) {
        points.insert(points.end(), own.begin(), own.end());
    });
    const glm::dvec3 right = rigid_pose(camera.get_world_matrix())[0];
    std::vector<double> diameters(points.empty() ? 0 : samples);
    detail::parallel_for(diameters.size(), [&](std::size_t i) {
        const glm::vec3 point = points[i * points.size() / samples];
        const double radius = std::sqrt(4.0 / neighbours) * reach_of_neighbours(point, points);
        const glm::dvec3 centre = origin + glm::dvec3(point);
        const std::vector<glm::dvec2> pixels =
            camera.project(std::array{centre, centre + right * radius}, size);
        diameters[i] = 2 * glm::distance(pixels[0], pixels[1]);
    });
    std::erase_if(diameters, [](double diameter) { return !std::isfinite(diameter); });
    std::ranges::sort(diameters);
    // A few points are no surface, and a disc of under 1.5 pixels may miss every pixel's centre.
    const double largest = std::max(size.height / 20.0, 1.5);
    return static_cast<float>(
        diameters.empty() ? largest : std::clamp(diameters[diameters.size() * 3 / 4], 1.5, largest));
}

} // namespace

bool needs_render_mode(const Node& node, const PictureOptions& options) {
    return options.point_size || options.line_width || options.edges || is_unsized_point_cloud(node);
}

RenderMode render_mode_for(const Node& node, const Camera& camera, Size size, const PictureOptions& options) {
    const auto own = node.get_net_state().get_attrib<RenderModeAttrib>();
    RenderMode mode = own ? own->get_settings() : RenderMode();
    if (!options.point_size && is_unsized_point_cloud(node)) {
        mode.point_size = closing_point_size(node, camera, size);
    }
    mode.point_size = options.point_size.value_or(mode.point_size);
    mode.line_width = options.line_width.value_or(mode.line_width);
    mode.edges = options.edges ? options.edges : mode.edges;
    return mode;
}

void apply_render_mode(Node& node, const PictureOptions& options) {
    if (needs_render_mode(node, options)) {
        const Size size = picture_size(node, options);
        node.set_attrib(RenderModeAttrib::create(
            render_mode_for(node, *make_camera(node, options.viewpoint, size), size, options)));
    }
}

} // namespace burnish
