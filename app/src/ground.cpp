#include "ground.hpp"

#include "sky_visibility.hpp"

#include <burnish/core/detail/framing.hpp>
#include <burnish/core/detail/in_place.hpp>
#include <burnish/core/detail/parallel.hpp>
#include <burnish/core/shadow_catcher.hpp>

namespace burnish {
namespace {

constexpr std::size_t grid_side = 128; // Vertices.
constexpr int map_side = 256;

/// With a tent of three by three.
std::vector<float> blurred(std::vector<float> grid) {
    for (const std::size_t step : {std::size_t{1}, grid_side}) {
        const std::vector<float> sharp = grid;
        for (std::size_t i = step; i + step < grid.size(); ++i) {
            grid[i] = (sharp[i - step] + 2 * sharp[i] + sharp[i + step]) / 4;
        }
    }
    return grid;
}

/// From 1 over the middle of the picture to 0 just inside its edge.
float fade_in_picture(const glm::vec2& pixel, Size size) {
    const glm::vec2 place = (2.0f * pixel + 1.0f) / glm::vec2(size.width, size.height) - 1.0f;
    const glm::vec2 fades = 1.0f - glm::smoothstep(0.6f, 0.94f, glm::abs(place));
    return std::isnan(pixel.x) ? 0 : fades.x * fades.y;
}

/// From the subject's depth as seen from straight above and below, each from `distance` past the ground's
/// level.
HeightMap height_map(const Image& from_above, const Image& from_below, float distance, float cell) {
    HeightMap map{map_side, {}};
    for (int z = 0; z < map_side; ++z) {
        for (int x = 0; x < map_side; ++x) {
            const auto down = from_above.at<float>(x, z);
            const auto up = from_below.at<float>(x, map_side - 1 - z);
            // A top without a bottom is that of a solid that is open below.
            const float low = up > 0 ? up - distance : 0;
            map.spans.push_back(glm::vec2(low, std::max(down > 0 ? distance - down : 0, low)) / cell);
        }
    }
    return map;
}

} // namespace

Ground::Ground(const Node& outline) : sky_visibility_(grid_side * grid_side, 1) {
    const glm::dvec3 origin = detail::framing_origin(outline);
    if (const Bounds box = detail::framed_bounds(outline, origin); !box.empty()) {
        half_size_ = box.half_size();
        spread_ = 0.8f * glm::length(half_size_);
        middle_ = origin + glm::dvec3(box.center().x, box.min.y - 1e-3f * spread_, box.center().z);
    }
    if (spread_ > 0) {
        grid_ =
            *Mesh::plane(2.0f * (glm::vec2(half_size_.x, half_size_.z) + spread_), grid_side - 1)->get_data();
    }
}

float Ground::fade_around_subject(const glm::vec3& place) const {
    return 1 - glm::smoothstep(0.0f, spread_, glm::length(glm::max(glm::abs(place) - half_size_, 0.0f)));
}

void Ground::bake_shadow(Renderer& renderer, const Node& subject, const RenderOptions& options) {
    const float width = 2 * std::max(half_size_.x, half_size_.z);
    if (options.quality == Quality::BEST || width == 0 || spread_ == 0) {
        return;
    }
    const float distance = 2 * half_size_.y + spread_;
    const auto depth_from = [&](float elevation) {
        const std::shared_ptr<Camera> camera = Camera::orthographic(width);
        detail::orbit(*camera, middle_, 0, elevation, distance);
        const RenderOptions depth{.size = map_side,
                                  .outputs = {Output::DEPTH},
                                  .quality = Quality::FAST,
                                  .time = options.time,
                                  .method = Method::RASTER};
        return renderer.render(subject, {}, *camera, depth).get(Output::DEPTH);
    };
    const float cell = width / map_side;
    const HeightMap map = height_map(depth_from(90), depth_from(-90), distance, cell);
    detail::parallel_for(grid_side, [&](std::size_t row) {
        for (std::size_t vertex = row * grid_side; vertex < (row + 1) * grid_side; ++vertex) {
            const glm::vec3 place = grid_.positions[vertex];
            sky_visibility_[vertex] =
                sky_visibility(map, glm::vec2(place.x, place.z) / cell + map_side / 2.0f);
        }
    });
    sky_visibility_ = blurred(std::move(sky_visibility_));
}

std::shared_ptr<Node> Ground::under(const Node& subject, const Camera& camera, Size size) const {
    std::shared_ptr<Node> root = Node::create();
    root->add(detail::clone_in_place(subject));
    if (spread_ == 0) {
        return root;
    }
    std::vector<glm::dvec3> places;
    std::ranges::transform(grid_.positions, std::back_inserter(places),
                           [&](const glm::dvec3& place) { return middle_ + place; });
    const std::vector<glm::dvec2> pixels = camera.project(places, size);
    std::vector<glm::vec4> colors;
    colors.reserve(pixels.size());
    for (std::size_t vertex = 0; vertex < sky_visibility_.size(); ++vertex) {
        colors.emplace_back(glm::vec3(sky_visibility_[vertex]),
                            fade_in_picture(pixels[vertex], size) *
                                fade_around_subject(grid_.positions[vertex]));
    }
    MeshData mesh = grid_;
    mesh.colors = std::move(colors);
    root->add(ShadowCatcher::create())->set_mesh(Mesh::create(std::move(mesh))).set_precise_position(middle_);
    return root;
}

} // namespace burnish
