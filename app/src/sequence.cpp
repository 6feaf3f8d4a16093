#include "sequence.hpp"

#include <burnish/core/detail/animation_writer.hpp>
#include <burnish/core/detail/framing.hpp>
#include <burnish/core/detail/precise.hpp>
#include <burnish/core/detail/require.hpp>

#include <glm/gtc/constants.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace burnish {
namespace {

std::vector<glm::vec3> corners_of(const Bounds& box) {
    std::vector<glm::vec3> corners(8);
    for (int i = 0; i < 8; ++i) {
        corners[i] = glm::mix(box.min, box.max, glm::bvec3(i & 1, i & 2, i & 4));
    }
    return corners;
}

void check_views(const PictureOptions& options) {
    const Viewpoint& view = options.viewpoint;
    detail::require(options.views >= 0, "views must not be negative");
    detail::require(options.views == 0 || (options.turntable == 0 && options.frames == 0),
                    "views cannot go with turntable or frames");
    detail::require(options.views == 0 ||
                        !(view.camera || view.file_camera || view.eye || view.target || view.orbit),
                    "views places its own cameras, so it cannot go with camera, eye, target or orbit");
}

/// One of `count` points of a Fibonacci lattice on the unit sphere, from the top down. None is at a pole.
glm::dvec3 lattice_direction(int index, int count) {
    const double y = 1 - (2.0 * index + 1) / count;
    const double azimuth = index * glm::pi<double>() * (3 - std::sqrt(5.0));
    const double across = std::sqrt(1 - y * y);
    return {across * std::sin(azimuth), y, across * std::cos(azimuth)};
}

} // namespace

int frame_count(const PictureOptions& options) {
    detail::require(options.turntable >= 0 && options.frames >= 0,
                    "turntable and frames must not be negative");
    detail::require(options.turntable == 0 || options.frames == 0, "give turntable or frames, and not both");
    check_views(options);
    detail::require(options.frames == 0 || options.animation, "frames needs an animation");
    detail::require(!options.all_variants || !options.variant, "give variant or all_variants, and not both");
    detail::require_fps(options.fps.value_or(1));
    return std::max({options.turntable, options.frames, options.views});
}

Sequence::Sequence(const Node& node, Model* model, const PictureOptions& options)
    : node_(node), options_(options), count_(frame_count(options)) {
    if (!model || !options.animation) {
        return;
    }
    model->pose(*options.animation, options.time.value_or(0));
    if (count_ > 0 && options.views == 0 && (!options.time || options.frames > 0)) {
        playing_ = model;
        duration_ = model->find_animation(*options.animation).duration;
    }
}

float Sequence::fps() const {
    if (options_.fps) {
        return *options_.fps;
    }
    return duration_ > 0
               ? std::clamp(static_cast<float>(count_) / duration_, detail::min_fps, detail::max_fps)
               : 30;
}

void Sequence::pose(int frame) const {
    if (playing_ && options_.animation) {
        playing_->pose(*options_.animation, options_.time.value_or(0) + duration_ * part_at(frame));
    }
}

Bounds Sequence::bounds(const glm::dvec3& origin) const {
    Bounds all;
    for_each_pose([&] { all.extend(detail::framed_bounds(node_, origin)); });
    return all;
}

std::shared_ptr<Node> Sequence::outline() {
    std::vector<glm::vec3> corners;
    origin_ = detail::framing_origin(node_);
    const Bounds all = bounds(origin_);
    const Viewpoint& viewpoint = options_.viewpoint;
    axis_ = viewpoint.target ? glm::vec3(viewpoint.origin - origin_ + glm::dvec3(*viewpoint.target))
                             : all.center();
    if (!all.empty()) {
        corners = options_.turntable > 0 ? lathe(all) : corners_of(all);
        radius_ = options_.views > 0 ? bounding_radius() : 0;
    }
    std::shared_ptr<Node> outline =
        Node::create("", Mesh::create({.positions = std::move(corners), .mode = PrimitiveMode::POINTS}));
    outline->set_precise_position(origin_);
    return outline;
}

void Sequence::turn(Camera& camera, int frame) const {
    const glm::dvec3 axis = origin_ + glm::dvec3(axis_);
    const glm::dmat4 turned =
        glm::rotate(glm::translate(glm::dmat4(1), axis), glm::radians<double>(angle(frame)), {0, 1, 0});
    detail::set_matrix(camera, glm::translate(turned, -axis) * glm::dmat4(detail::world_matrix_of(&camera)));
}

Viewpoint Sequence::on_sphere(Viewpoint viewpoint, Size size, int frame) const {
    const float margin = viewpoint.margin.value_or(FrameOptions().margin);
    detail::require(margin >= 0 && margin < 0.5f, "margin must be at least 0 and below 0.5");
    const Lens lens{.fov_y = viewpoint.fov.value_or(Lens().fov_y)};
    lens.check();
    const glm::dmat3 window = lens.window(size);
    const double half_angle = std::atan((1 - 2.0 * margin) / std::max(window[0].x, window[1].y));
    const double distance = radius_ > 0 ? radius_ / std::sin(half_angle) : 1;
    viewpoint.margin.reset();
    viewpoint.origin = origin_ + glm::dvec3(axis_);
    viewpoint.eye = lattice_direction(frame, count_) * distance;
    viewpoint.target = glm::vec3(0);
    return viewpoint;
}

double Sequence::bounding_radius() const {
    double radius = 0;
    detail::visit_framed_positions(node_, origin_, [&](std::span<const glm::vec3> positions) {
        for (const glm::vec3& p : positions) {
            radius = std::max(radius, glm::distance(glm::dvec3(p), glm::dvec3(axis_)));
        }
    });
    return radius;
}

/// It passes over the poses in which nothing can be drawn, unless there is no other.
void Sequence::for_each_pose(const std::function<void()>& visit) const {
    bool has_visited = false;
    for (int frame = 0; frame < (playing_ ? count_ : 1); ++frame) {
        pose(frame);
        if (detail::can_draw(node_)) {
            has_visited = true;
            visit();
        }
    }
    if (!has_visited) {
        visit();
    }
}

/// Rings around the volume that the vertices sweep in a full turn.
std::vector<glm::vec3> Sequence::lathe(const Bounds& box) const {
    constexpr int bands = 64;
    constexpr int sides = 64;
    const float band_height = std::max((box.max.y - box.min.y) / bands, std::numeric_limits<float>::min());
    std::array<float, bands> radii{};
    for_each_pose([&] {
        detail::visit_framed_positions(node_, origin_, [&](std::span<const glm::vec3> positions) {
            for (const glm::vec3& p : positions) {
                float& radius = radii.at(
                    static_cast<int>(std::clamp((p.y - box.min.y) / band_height, 0.0f, bands - 1.0f)));
                radius = std::max(radius, std::hypot(p.x - axis_.x, p.z - axis_.z));
            }
        });
    });
    std::vector<glm::vec3> points;
    for (int i = 0; i < bands * sides; ++i) {
        const int band = i / sides;
        const float angle = glm::two_pi<float>() * static_cast<float>(i) / sides;
        for (const int edge : {band, band + 1}) {
            points.emplace_back(axis_.x + radii.at(band) * std::cos(angle),
                                box.min.y + band_height * static_cast<float>(edge),
                                axis_.z + radii.at(band) * std::sin(angle));
        }
    }
    return points;
}

} // namespace burnish
