#include "scene/extractor.hpp"

#include "scene/graph_mirror.hpp"

#include <algorithm>

namespace burnish {
namespace {

void update_bounds(FlatScene& scene) {
    Bounds casters;
    Bounds others;
    for (const Instance& instance : scene.instances) { // A free slot's bounds are empty.
        if (instance.casts_shadow) {
            casters.extend(instance.bounds);
        } else {
            others.extend(instance.bounds);
        }
    }
    scene.bounds = scene.caster_bounds = casters;
    scene.bounds.extend(others);
}

/// The totals and flags that follow from which instances there are.
void update_summary(FlatScene& scene) {
    scene.triangles = 0;
    scene.shadows_follow_time = false;
    for (const Slot slot : scene.order) {
        const Instance& instance = scene.instances[slot];
        scene.triangles += scene.mesh_of(instance).triangle_count();
        scene.shadows_follow_time |= instance.casts_shadow && scene.group_of(instance).key.effects.needs.time;
    }
    scene.blends = std::ranges::any_of(
        scene.groups, [](const DrawGroup& group) { return is_blended(group.key.transparency); });
    scene.is_traceable =
        std::ranges::all_of(scene.groups, [](const DrawGroup& group) { return is_traceable(group); });
    scene.is_deferrable =
        std::ranges::all_of(scene.groups, [](const DrawGroup& group) { return is_deferrable(group); });
    scene.reads_color = std::ranges::any_of(scene.groups, reads_scene_color);
    scene.reads_depth = std::ranges::any_of(scene.groups, reads_scene_depth);
}

} // namespace

/// Where each part of the flat scene came from.
class Extractor::Tables {
public:
    explicit Tables(FlatScene& flat) : flat_(flat), instances_(flat, rows_), graph_(instances_) {
        rows_.resize(origin_row_, 1);
    }

    void update(const Node& root, const Node* casters, const Overrides& overrides) {
        graph_.set_overrides(overrides);
        graph_.set_origin(flat_.origin);
        flat_.rows.write(origin_row_.first, detail::rows_of(glm::vec4(flat_.origin, 0)));
        const Stamp now = take_stamp();
        instances_.begin_update(now);
        graph_.sync(root, casters,
                    read_at_); // This comes first: until then, the tables' pointers may dangle.
        if (const std::vector<Slot> records = instances_.find_restructured(); !records.empty()) {
            for (const Slot record : records) {
                graph_.mark_restructured(record);
            }
            graph_.sync(root, casters, now);
        }
        graph_.update_instances(instances_.update_values(overrides));
        publish(instances_.changes());
        update_lights();
        read_at_ = now;
    }

    /// Whether so many rows lie unused that the scene should be read afresh.
    bool is_fragmented(std::size_t max_rows) const {
        constexpr std::size_t few = 4096;
        return rows_.unused() > rows_.used() + few ||
               (rows_.unused() > 0 && rows_.used() + rows_.unused() > max_rows);
    }

private:
    void publish(const InstanceChanges& changes) {
        if (changes.order || graph_.has_new_lights()) {
            graph_.list(flat_.order, lights_);
            std::ranges::stable_sort(lights_, {}, [](const GraphMirror::PlacedLight& placed) {
                return placed.light->get_values().kind;
            });
        }
        if (changes.grouping) {
            flat_.grouping_version = next_version();
        }
        if (changes.grouping || changes.meshes) {
            update_summary(flat_);
        }
        if (changes.grouping || changes.meshes || changes.bounds) {
            update_bounds(flat_);
            flat_.instances_version = next_version();
        }
        if (changes.casters) {
            flat_.casters_version = next_version();
        }
    }

    void update_lights() {
        std::vector<FlatLight> lights;
        lights.reserve(lights_.size());
        for (const GraphMirror::PlacedLight& light : lights_) {
            lights.push_back(graph_.flatten(light));
        }
        if (lights == flat_.lights) {
            return;
        }
        constexpr std::uint32_t stride = detail::row_count_of<detail::LightRecord>;
        rows_.resize(light_rows_, lights.size() * stride);
        flat_.light_row = light_rows_.first;
        flat_.light_counts = glm::ivec3(0);
        for (std::size_t i = 0; i < lights.size(); ++i) {
            flat_.rows.write(flat_.light_row + i * stride,
                             detail::rows_of(detail::light_record(lights[i].values, lights[i].world,
                                                                  lights[i].casts_shadow)));
            ++flat_.light_counts[static_cast<int>(lights[i].values.kind)];
        }
        flat_.lights = std::move(lights);
        flat_.lights_version = next_version();
    }

    FlatScene& flat_;
    RowAllocator rows_;
    InstanceTable instances_;
    GraphMirror graph_;
    std::vector<GraphMirror::PlacedLight> lights_; ///< Sorted by kind.
    RowBlock origin_row_;
    RowBlock light_rows_;
    Stamp read_at_ = 0;
};

Extractor::Extractor(std::size_t max_rows) : max_rows_(max_rows) {}
Extractor::~Extractor() = default;

void Extractor::update(const Node& root, const Node* casters, const Overrides& overrides) {
    std::unique_ptr<Tables> tables = std::move(tables_); // If this throws, the next update starts afresh.
    if (tables) {
        tables->update(root, casters, overrides);
    }
    if (!tables || tables->is_fragmented(max_rows_)) {
        const glm::dvec3 origin = flat_.origin;
        flat_ = {};
        flat_.origin = origin;
        tables = std::make_unique<Tables>(flat_);
        tables->update(root, casters, overrides);
    }
    tables_ = std::move(tables);
}

void Extractor::update(const Node& root, const Node* casters, const glm::dvec3& eye) {
    update(root, casters);
    if (flat_.bounds.empty()) {
        return;
    }
    const glm::dvec3 nearest = glm::clamp(eye, flat_.origin + glm::dvec3(flat_.bounds.min),
                                          flat_.origin + glm::dvec3(flat_.bounds.max));
    // The bounds were rounded about the old origin, so the new one must be clearly better, or the two could
    // take turns.
    const glm::dvec3 origin = detail::origin_near(nearest);
    if (origin != flat_.origin && glm::distance(nearest, flat_.origin) > 128 + 1e-6 * glm::length(nearest)) {
        flat_.origin = origin;
        update(root, casters);
    }
}

} // namespace burnish
