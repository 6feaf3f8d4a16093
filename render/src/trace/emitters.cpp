#include "trace/emitters.hpp"

#include "trace/light_tree.hpp"
#include "trace/queries.hpp"

namespace burnish {
namespace {

/// Bounds the time and the memory of the tree. Instances past it still give light, with more noise.
constexpr std::size_t max_emissive_triangles = 1U << 19U;

float mean_of(const glm::vec3& color) { return (color.x + color.y + color.z) / 3; }

std::array<glm::vec3, 3> world_corners(const RayInstance& instance, std::size_t triangle) {
    std::array<glm::vec3, 3> corners = corners_of(*instance.mesh, triangle);
    for (glm::vec3& corner : corners) {
        corner = instance.matrix * glm::vec4(corner, 1);
    }
    return corners;
}

/// Whether the material's factors alone say what it emits.
bool emits_evenly(const SurfaceKey& key) {
    return !key.maps[index_of(StageMode::EMISSION)].present && !key.has_effects() &&
           key.alpha_mode == AlphaMode::OPAQUE && key.transparency == TransparencyMode::NONE;
}

/// Runs the surface's own shader at the middles of each triangle's quarters, with filters as wide as those.
std::vector<glm::vec3> measure_emission(Resources& resources, const ViewBatch& batch, RayScene& rays,
                                        std::size_t number) {
    constexpr std::array<glm::vec2, 4> places{
        {{1 / 3.0f, 1 / 3.0f}, {1 / 6.0f, 1 / 6.0f}, {2 / 3.0f, 1 / 6.0f}, {1 / 6.0f, 2 / 3.0f}}};
    const RayInstance& instance = rays.instances()[number];
    std::vector<detail::Ray> probes;
    std::vector<detail::Hit> hits;
    for (std::size_t triangle = 0; triangle < instance.mesh->triangle_count(); ++triangle) {
        const auto [a, b, c] = world_corners(instance, triangle);
        const glm::vec3 normal = glm::cross(b - a, c - a);
        const float length = glm::length(normal);
        const float side = (instance.flags & detail::instance_flag::mirrored) != 0 ? 1 : -1;
        detail::Ray probe = query_ray(a, length > 0 ? side * normal / length : glm::vec3(0, 0, 1), 1);
        probe.cone = std::bit_cast<std::uint32_t>(std::sqrt(length)) & 0xffff0000U;
        for (const glm::vec2& place : places) {
            probes.push_back(probe);
            hits.push_back(
                {place, static_cast<std::int32_t>(triangle), static_cast<std::int32_t>(number), 0, {}});
        }
    }
    const std::vector<detail::QueryResult> results = describe_hits(resources, batch, rays, probes, hits);
    std::vector<glm::vec3> means(instance.mesh->triangle_count(), glm::vec3(0));
    for (std::size_t i = 0; i < results.size(); ++i) {
        const glm::vec3 nits = glm::max(results[i].emission, 0.0f);
        means[i / places.size()] += std::isfinite(mean_of(nits)) ? nits / float{places.size()} : glm::vec3(0);
    }
    return means;
}

/// The mean emission of each of the instance's triangles, in nits. Empty if none can exceed `threshold`.
std::vector<glm::vec3> emission_of(Resources& resources, const ViewBatch& batch, RayScene& rays,
                                   std::size_t number, float threshold) {
    const FlatScene& scene = *batch.scenes.front().scene;
    const Instance& instance = scene.instances[rays.slot_of(number)];
    const DrawGroup& group = scene.group_of(instance);
    const glm::vec3 factor =
        detail::emission_in(scene.rows.values().subspan(scene.record_of(instance).material_row));
    if (group.key.shading_model == ShadingModel::UNLIT || hooks_read_scene(group)) {
        return {};
    }
    // A map of floats can exceed the factor.
    const bool may_exceed =
        group.key.effects.needs.emission ||
        (mean_of(factor) > 0 && std::ranges::any_of(group.images, [](const SampledImage& image) {
             return image.image->get_type() == PixelType::FLOAT32;
         }));
    if (mean_of(factor) <= threshold && !may_exceed) {
        return {};
    }
    return emits_evenly(group.key) ? std::vector(rays.instances()[number].mesh->triangle_count(), factor)
                                   : measure_emission(resources, batch, rays, number);
}

} // namespace

EmitterTable make_emitter_table(Resources& resources, const ViewBatch& batch, RayScene& rays,
                                float threshold) {
    EmitterTable table{{}, std::vector<std::int32_t>(rays.instances().size(), -1)};
    std::vector<EmissiveTriangle> triangles;
    std::vector<detail::Row> emissions;
    for (std::size_t number = 0; number < rays.instances().size(); ++number) {
        const RayInstance& instance = rays.instances()[number];
        if (emissions.size() + instance.mesh->triangle_count() > max_emissive_triangles) {
            continue;
        }
        const float least = (instance.flags & detail::instance_flag::casts) != 0 ? threshold : 0;
        const std::vector<glm::vec3> emission = emission_of(resources, batch, rays, number, least);
        if (std::ranges::none_of(emission, [&](const glm::vec3& nits) { return mean_of(nits) > least; })) {
            continue;
        }
        table.first_emission[number] = static_cast<std::int32_t>(emissions.size());
        for (std::size_t triangle = 0; triangle < emission.size(); ++triangle) {
            const bool is_listed = mean_of(emission[triangle]) > least;
            if (std::array<glm::vec3, 3> corners = world_corners(instance, triangle); is_listed) {
                if ((instance.flags & detail::instance_flag::mirrored) != 0) {
                    std::swap(corners[1], corners[2]);
                }
                triangles.push_back({corners, emission[triangle], instance.flags,
                                     static_cast<std::uint32_t>(emissions.size())});
            }
            emissions.push_back(
                std::bit_cast<detail::Row>(glm::vec4(is_listed ? emission[triangle] : glm::vec3(0), 0)));
        }
    }
    if (triangles.empty()) {
        return table;
    }
    table.rows = make_light_tree(triangles);
    for (std::int32_t& first : table.first_emission) {
        first += first < 0 ? 0 : static_cast<std::int32_t>(table.rows.size());
    }
    table.rows.insert(table.rows.end(), emissions.begin(), emissions.end());
    return table;
}

} // namespace burnish
