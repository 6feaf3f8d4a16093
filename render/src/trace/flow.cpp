// Optical flow. A pixel's triangle and barycentrics name the same point of the surface in any pose. They
// follow from the frame's own ids and triangles, so that all outputs describe one surface. A ray from the
// other camera finds whether that point is seen there.
#include "passes/passes.hpp"

#include "gpu/target_copies.hpp"
#include "trace/camera_ray.hpp"
#include "trace/queries.hpp"
#include "trace/ray_scene.hpp"

#include <burnish/core/detail/parallel.hpp>

namespace burnish {
namespace {

using detail::QueryResult;

/// A point of a surface, in any pose.
struct SurfacePlace {
    std::uint32_t id = 0;
    std::uint32_t triangle = 0; ///< Among the posed ones, which tessellation multiplies.
    glm::dvec2 barycentrics{0};
};

/// One view of a scene, with its posed triangles. Positions are relative to the eye, and pixels count from
/// the corner of the whole picture, and not of a tile.
class PosedView {
public:
    PosedView(Resources& resources, const ViewBatch& batch)
        : resources_(resources), batch_(batch), view_(batch.views.front()), lens_(batch.lens_of(view_)),
          scene_(RayScene::of(resources, batch)) {
        const FlatScene& flat = *batch.scenes.front().scene;
        for (std::size_t i = 0; i < scene_.instances().size(); ++i) {
            const Instance& instance = flat.instances[scene_.slot_of(i)];
            surfaces_[flat.record_of(instance).id] = {&scene_.instances()[i],
                                                      flat.group_of(instance).key.tessellated};
        }
        for (const Slot slot : flat.order) {
            const Instance& instance = flat.instances[slot];
            const auto found = surfaces_.find(flat.record_of(instance).id);
            if (flat.group_of(instance).key.stroke == Stroke::EDGE && found != surfaces_.end()) {
                found->second.needs_ray = true;
            }
        }
    }

    /// 0 for a node that is absent here, or has no faces.
    std::size_t triangle_count(std::uint32_t id) const {
        const auto found = surfaces_.find(id);
        return found == surfaces_.end() ? 0 : found->second.instance->mesh->triangle_count();
    }
    /// Whether the frame's `triangle` can fail to name the node's posed triangle: tessellation multiplies the
    /// triangles, and an edge's pixel past the outline holds one of whatever lies behind.
    bool needs_ray(std::uint32_t id) const {
        const auto found = surfaces_.find(id);
        return found != surfaces_.end() && found->second.needs_ray;
    }

    glm::dmat3 corners(std::uint32_t id, std::uint32_t triangle) const {
        const RayInstance& instance = *surfaces_.at(id).instance;
        const glm::dvec3 shift =
            glm::dvec3(instance.matrix[3]) + glm::dvec3(scene_.anchor()) - glm::dvec3(view_.eye);
        const auto [a, b, c] = corners_of(*instance.mesh, triangle);
        return glm::dmat3(instance.matrix) * glm::dmat3(a, b, c) + glm::dmat3(shift, shift, shift);
    }
    glm::dvec3 position_of(const SurfacePlace& place) const {
        return corners(place.id, place.triangle) *
               glm::dvec3(1 - place.barycentrics.x - place.barycentrics.y, place.barycentrics);
    }

    glm::dvec2 corner() const { return batch_.tile_corner; }
    bool holds(const glm::dvec2& pixel) const {
        const glm::dvec2 own = pixel - corner();
        return std::min(own.x, own.y) >= 0 && own.x <= batch_.shape.size.width &&
               own.y <= batch_.shape.size.height;
    }
    std::optional<glm::dvec2> project(const glm::dvec3& position) const {
        const std::optional<glm::dvec2> pixel = project_to_pixel(view_, lens_, batch_.shape.size, position);
        return pixel ? std::optional(*pixel + corner()) : std::nullopt;
    }
    detail::Ray ray_through(const glm::dvec2& pixel) const {
        return camera_ray(view_, lens_, batch_.shape.size, pixel - corner());
    }

    std::vector<QueryResult> trace(std::vector<detail::Ray> rays) const {
        for (detail::Ray& ray : rays) {
            ray.origin += view_.eye - scene_.anchor();
            // The second flag adds the surfaces that only a rasteriser can shade, such as water.
            ray.flags = detail::instance_flag::camera | detail::instance_flag::query;
        }
        return trace_queries(resources_, batch_, RayScene::of(resources_, batch_), rays);
    }

private:
    struct Surface {
        const RayInstance* instance;
        bool needs_ray;
    };

    Resources& resources_;
    const ViewBatch& batch_;
    const View& view_;
    const detail::LensMapping* lens_;
    const RayScene& scene_;
    std::unordered_map<std::uint32_t, Surface> surfaces_; ///< By their nodes' ids.
};

template <class Work> void for_each_pixel(std::size_t count, Work work) {
    constexpr std::size_t run = 8192;
    detail::parallel_for((count + run - 1) / run, [&](std::size_t task) {
        for (std::size_t i = task * run; i < std::min(count, (task + 1) * run); ++i) {
            work(i);
        }
    });
}

/// Where the ray meets the triangle's plane. It is clamped, since a rasterised pixel may lie just outside,
/// and a triangle seen edge-on then gives unbounded barycentrics.
glm::dvec2 barycentrics_on(const glm::dmat3& corners, const detail::Ray& ray) {
    const glm::dmat3 axes(corners[1] - corners[0], corners[2] - corners[0], glm::dvec3(ray.direction));
    const glm::dvec2 weights = glm::inverse(axes) * (glm::dvec3(ray.origin) - corners[0]);
    return std::isfinite(weights.x + weights.y) ? glm::clamp(weights, -1.0, 2.0) : glm::dvec2(1.0 / 3);
}

/// The surface point under each of `count` pixels of the frame.
std::vector<SurfacePlace> find_places(const PosedView& view, const Frame& frame, std::size_t first,
                                      std::size_t count) {
    const std::span ids = frame.get_id().values<std::uint32_t>().subspan(first);
    const std::span triangles = frame.get(Output::TRIANGLE).values<std::int32_t>().subspan(first);
    const std::size_t width = frame.get_size().width;
    std::vector<SurfacePlace> places(count);
    std::vector<detail::Ray> rays(count);
    for_each_pixel(count, [&](std::size_t i) {
        const auto triangle = static_cast<std::uint32_t>(triangles[i]);
        if (triangle >= view.triangle_count(ids[i]) && !view.needs_ray(ids[i])) {
            return;
        }
        const detail::Ray ray = view.ray_through(
            glm::dvec2(glm::ivec2((first + i) % width, (first + i) / width)) + 0.5 + view.corner());
        if (view.needs_ray(ids[i])) {
            rays[i] = ray;
        } else {
            places[i] = {ids[i], triangle, barycentrics_on(view.corners(ids[i], triangle), ray)};
        }
    });
    if (std::ranges::any_of(rays, [](const detail::Ray& ray) { return ray.t_max > 0; })) {
        const std::vector<QueryResult> hits = view.trace(std::move(rays));
        for (std::size_t i = 0; i < count; ++i) {
            places[i] = hits[i].id == ids[i]
                            ? SurfacePlace{ids[i], hits[i].posed_triangle, hits[i].barycentrics}
                            : places[i];
        }
    }
    return places;
}

struct Motion {
    glm::vec2 flow{0};
    detail::Ray ray{};  ///< The other camera's, toward the point. Its `t_max` is 0 if that is out of view.
    float distance = 0; ///< To the point, along that ray.
};

Motion motion_of(const SurfacePlace& place, const PosedView& from, const PosedView& to) {
    if (place.id == 0 || to.triangle_count(place.id) != from.triangle_count(place.id)) {
        return {};
    }
    // Both ends are projected, so that the rounding of the barycentrics cancels.
    const glm::dvec3 position = to.position_of(place);
    const std::optional<glm::dvec2> here = from.project(from.position_of(place));
    const std::optional<glm::dvec2> there = to.project(position);
    if (!here || !there) {
        return {};
    }
    if (!to.holds(*there)) {
        return {*there - *here};
    }
    const detail::Ray ray = to.ray_through(*there);
    return {*there - *here, ray, static_cast<float>(glm::distance(position, glm::dvec3(ray.origin)))};
}

/// A point on an edge may be met on the next triangle, and at a grazing angle its distance is uncertain.
bool is_same_point(const SurfacePlace& place, const QueryResult& seen, float distance) {
    return seen.triangle_number > 0 && seen.id == place.id &&
           (seen.posed_triangle == place.triangle || std::abs(seen.distance - distance) < 2e-4f * distance);
}

void find_flow_of(std::size_t first, std::size_t count, const PosedView& from, const PosedView& to,
                  const Frame& frame) {
    const std::vector<SurfacePlace> places = find_places(from, frame, first, count);
    std::vector<Motion> motions(count);
    for_each_pixel(count, [&](std::size_t i) { motions[i] = motion_of(places[i], from, to); });
    if (frame.has(Output::FLOW)) {
        Image flow = frame.get(Output::FLOW);
        std::ranges::transform(motions, reinterpret_cast<glm::vec2*>(flow.bytes().data()) + first,
                               &Motion::flow);
    }
    if (frame.has(Output::FLOW_VISIBLE)) {
        std::vector<detail::Ray> rays(count);
        std::ranges::transform(motions, rays.begin(), &Motion::ray);
        const std::vector<QueryResult> seen = to.trace(std::move(rays));
        Image visible = frame.get(Output::FLOW_VISIBLE);
        for (std::size_t i = 0; i < count; ++i) {
            visible.values<std::uint8_t>()[first + i] =
                is_same_point(places[i], seen[i], motions[i].distance) ? 1 : 0;
        }
    }
}

/// One of a batch's views, with its own scene alone.
ViewBatch single_view(const ViewBatch& batch, int index) {
    const View& view = batch.views[index];
    SceneViews own = *std::ranges::find_if(
        batch.scenes, [&](const SceneViews& views) { return index < views.first_view + views.view_count; });
    if (!own.alike.empty()) {
        own.scene = own.alike[view.scene].scene;
        own.resources = own.alike[view.scene].resources;
        own.alike.clear();
    }
    ViewBatch single = batch;
    single.scenes = {own};
    single.views = {view};
    return single;
}

} // namespace

void flow_pass(const PassContext& context) {
    constexpr std::size_t max_pixels = 1U << 18U; // Each takes some 400 bytes meanwhile.
    const ViewBatch& batch = context.batch;
    std::vector outputs{Output::ID, Output::TRIANGLE, Output::FLOW, Output::FLOW_VISIBLE};
    std::erase_if(
        outputs, [&](Output output) { return is_flow(output) && !context.pass.writes(resource_of(output)); });
    const Frame frames({batch.shape.size, outputs, batch.view_count()});
    for (const Output output : {Output::ID, Output::TRIANGLE}) {
        read_layers(context.resources.gl, context.targets, output, batch.view_count(),
                    Image(frames.get(output)).bytes().data());
    }
    const std::size_t pixels = batch.shape.size.area();
    for (int view = 0; view < batch.view_count(); ++view) {
        const ViewBatch from = single_view(batch, view);
        const PosedView here(context.resources, from);
        const PosedView there(context.resources, from.flow_to ? *from.flow_to : from);
        for (std::size_t first = 0; first < pixels; first += max_pixels) {
            find_flow_of(first, std::min(max_pixels, pixels - first), here, there, frames[view]);
        }
    }
    for (const Output output : std::span(outputs).subspan(2)) {
        write_layers(context.resources.gl, context.targets, output, batch.view_count(),
                     frames.get(output).bytes().data());
    }
}

} // namespace burnish
