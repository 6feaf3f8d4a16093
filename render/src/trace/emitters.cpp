#include "trace/emitters.hpp"

#include "trace/light_tree.hpp"
#include "trace/queries.hpp"

namespace burnish {
namespace {

/// Bounds the time and the memory of the tree. Instances past it are not sampled as lights.
constexpr std::size_t max_patches = 1U << 19U;
/// An instance that emits unevenly is subdivided into at most this many patches, and all of them together
/// into at most that many.
constexpr std::size_t max_patches_of_instance = 1024;
constexpr std::size_t max_patches_of_subdivision = 1U << 15U;

float mean_of(const glm::vec3& color) { return (color.x + color.y + color.z) / 3; }

/// The barycentrics of the corners of a part of a triangle.
using Patch = glm::mat3x2;

/// The patches of a triangle whose sides are cut into `cuts` pieces, as `patch_at` in emitters.glsl numbers
/// them.
std::vector<Patch> subdivide(int cuts) {
    std::vector<Patch> patches;
    for (int v = 0; v < cuts; ++v) {
        for (int u = 0; u + v < cuts; ++u) {
            patches.push_back(Patch(u, v, u + 1, v, u, v + 1) / static_cast<float>(cuts));
            if (u + v + 1 < cuts) {
                patches.push_back(Patch(u + 1, v + 1, u, v + 1, u + 1, v) / static_cast<float>(cuts));
            }
        }
    }
    return patches;
}

std::array<glm::vec3, 3> world_corners(const RayInstance& instance, std::size_t triangle,
                                       const Patch& patch) {
    const auto [a, b, c] = corners_of(*instance.mesh, triangle);
    std::array<glm::vec3, 3> corners{};
    for (int i = 0; i < 3; ++i) {
        const glm::vec3 weights(1 - patch[i].x - patch[i].y, patch[i]);
        corners.at(i) = instance.matrix * glm::vec4(glm::mat3(a, b, c) * weights, 1);
    }
    if ((instance.flags & detail::instance_flag::mirrored) != 0) {
        std::swap(corners[1], corners[2]);
    }
    return corners;
}

/// Whether the material's factors alone say what it emits.
bool emits_evenly(const SurfaceKey& key) {
    return !key.maps[index_of(StageMode::EMISSION)].present && !key.has_effects() &&
           key.alpha_mode == AlphaMode::OPAQUE && key.transparency == TransparencyMode::NONE;
}

/// The mean emission of each patch of each triangle, in nits. It runs the surface's own shader at the middles
/// of a patch's quarters, with filters as wide as those.
std::vector<glm::vec3> measure_emission(Resources& resources, const ViewBatch& batch, RayScene& rays,
                                        std::size_t number, std::span<const Patch> patches) {
    constexpr std::array<glm::vec3, 4> sixths{{{2, 2, 2}, {4, 1, 1}, {1, 4, 1}, {1, 1, 4}}};
    const RayInstance& instance = rays.instances()[number];
    std::vector<detail::Ray> probes;
    std::vector<detail::Hit> hits;
    for (std::size_t triangle = 0; triangle < instance.mesh->triangle_count(); ++triangle) {
        const auto [a, b, c] = world_corners(instance, triangle, patches.front());
        const glm::vec3 normal = glm::cross(b - a, c - a);
        const float length = glm::length(normal);
        detail::Ray probe = query_ray(a, length > 0 ? -normal / length : glm::vec3(0, 0, 1), 1);
        probe.cone = std::bit_cast<std::uint32_t>(std::sqrt(length)) & 0xffff0000U;
        for (const Patch& patch : patches) {
            for (const glm::vec3& weights : sixths) {
                probes.push_back(probe);
                hits.push_back({patch * weights / 6.0f,
                                static_cast<std::int32_t>(triangle),
                                static_cast<std::int32_t>(number),
                                0,
                                {}});
            }
        }
    }
    const std::vector<detail::QueryResult> results = describe_hits(resources, batch, rays, probes, hits);
    std::vector<glm::vec3> means(results.size() / sixths.size(), glm::vec3(0));
    for (std::size_t i = 0; i < results.size(); ++i) {
        const glm::vec3 nits = glm::max(results[i].emission, 0.0f);
        means[i / sixths.size()] += std::isfinite(mean_of(nits)) ? nits / float{sixths.size()} : glm::vec3(0);
    }
    return means;
}

/// An instance that may be worth sampling.
struct Emitter {
    std::size_t number;
    float threshold; ///< The nits above which a patch is listed.
    std::optional<glm::vec3> even_emission;
};

std::vector<Emitter> find_candidates(const FlatScene& scene, const RayScene& rays, float threshold) {
    std::vector<Emitter> candidates;
    for (std::size_t number = 0; number < rays.instances().size(); ++number) {
        const Instance& instance = scene.instances[rays.slot_of(number)];
        const DrawGroup& group = scene.group_of(instance);
        if (group.key.shading_model == ShadingModel::UNLIT || hooks_read_scene(group)) {
            continue;
        }
        const glm::vec3 factor =
            detail::emission_in(scene.rows.values().subspan(scene.record_of(instance).material_row));
        // A map of floats can exceed the factor.
        const bool may_exceed =
            group.key.effects.needs.emission ||
            (mean_of(factor) > 0 && std::ranges::any_of(group.images, [](const SampledImage& image) {
                 return image.image->get_type() == PixelType::FLOAT32;
             }));
        const float least =
            (rays.instances()[number].flags & detail::instance_flag::casts) != 0 ? threshold : 0;
        if (mean_of(factor) > least || may_exceed) {
            candidates.push_back(
                {number, least, emits_evenly(group.key) ? std::optional(factor) : std::nullopt});
        }
    }
    return candidates;
}

/// Into how many pieces each side of an uneven emitter's triangles is cut.
int cuts_for(std::size_t triangles, std::size_t uneven_instances) {
    const std::size_t budget =
        std::min(max_patches_of_instance, max_patches_of_subdivision / uneven_instances);
    return std::max(static_cast<int>(std::sqrt(budget / triangles)), 1);
}

} // namespace

EmitterTable make_emitter_table(Resources& resources, const ViewBatch& batch, RayScene& rays,
                                float threshold) {
    EmitterTable table{{}, std::vector<std::int32_t>(rays.instances().size(), -1)};
    const std::vector<Emitter> candidates = find_candidates(*batch.scenes.front().scene, rays, threshold);
    const std::size_t uneven =
        std::ranges::count_if(candidates, [](const Emitter& each) { return !each.even_emission; });
    std::vector<EmissiveTriangle> triangles;
    std::vector<detail::Row> emissions;
    for (const Emitter& candidate : candidates) {
        const RayInstance& instance = rays.instances()[candidate.number];
        const std::size_t count = instance.mesh->triangle_count();
        const int cuts = candidate.even_emission ? 1 : cuts_for(count, uneven);
        const std::vector<Patch> patches = subdivide(cuts);
        if (emissions.size() + count * patches.size() > max_patches) {
            continue;
        }
        const std::vector<glm::vec3> emission =
            candidate.even_emission ? std::vector(count, *candidate.even_emission)
                                    : measure_emission(resources, batch, rays, candidate.number, patches);
        const auto is_listed = [&](const glm::vec3& nits) { return mean_of(nits) > candidate.threshold; };
        if (std::ranges::none_of(emission, is_listed)) {
            continue;
        }
        table.first_emission[candidate.number] = static_cast<std::int32_t>(emissions.size());
        for (std::size_t i = 0; i < emission.size(); ++i) {
            if (is_listed(emission[i])) {
                triangles.push_back({world_corners(instance, i / patches.size(), patches[i % patches.size()]),
                                     emission[i], instance.flags,
                                     static_cast<std::uint32_t>(emissions.size())});
            }
            emissions.push_back(std::bit_cast<detail::Row>(
                glm::vec4(is_listed(emission[i]) ? emission[i] : glm::vec3(0), cuts)));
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
