// Traces on the CPU, in the buffers that llvmpipe's shaders read and write.
#include "trace/camera_ray.hpp"
#include "trace/embree.hpp"
#include "trace/intersector.hpp"

#include <burnish/core/detail/parallel.hpp>

#include <glm/gtc/type_ptr.hpp>

#include <numeric>

namespace burnish {
namespace {

namespace flag = detail::instance_flag;

/// One ray's search. Embree hands the context to the filters, which find the rest behind it.
struct Search {
    EmbreeContext context;
    const RayInstance* instances;
    std::uint32_t visibility;
    float t_min;
    std::int32_t last_instance;
    detail::Hit best;

    /// Takes the hit if it is the best so far, by the rule of `detail::Ray`.
    bool offer(const RTCHit& hit, float t) {
        const auto instance = static_cast<std::int32_t>(hit.instID[0]);
        const bool is_ahead = t > t_min || (t == t_min && instance < last_instance);
        if (!is_ahead || t > best.t || (t == best.t && instance <= best.instance)) {
            return false;
        }
        best = {{hit.u, hit.v}, static_cast<std::int32_t>(hit.primID), instance, t, {}};
        return true;
    }
};

/// With one ray in the arguments, their packets are plain structs, in the mesh's own space.
struct Candidate {
    explicit Candidate(const RTCFilterFunctionNArguments& arguments)
        : search(*reinterpret_cast<Search*>(arguments.context)),
          ray(*reinterpret_cast<const RTCRay*>(arguments.ray)),
          hit(*reinterpret_cast<const RTCHit*>(arguments.hit)), flags(search.instances[hit.instID[0]].flags) {
    }

    Search& search;
    const RTCRay& ray;
    const RTCHit& hit;
    std::uint32_t flags;
};

void filter_nearest(const RTCFilterFunctionNArguments* arguments) {
    const auto [search, ray, hit, flags] = Candidate(*arguments);
    bool is_met = (flags & search.visibility) != 0;
    if ((search.visibility & (flag::camera | flag::deferred)) != 0) {
        const bool is_anticlockwise = hit.Ng_x * ray.dir_x + hit.Ng_y * ray.dir_y + hit.Ng_z * ray.dir_z < 0;
        const bool is_front = is_anticlockwise != ((flags & flag::reversed) != 0);
        is_met = is_met && (flags & (is_front ? flag::culls_front : flag::culls_back)) == 0;
    }
    arguments->valid[0] = is_met && search.offer(hit, ray.tfar) ? -1 : 0;
}

/// An opaque caster anywhere settles the ray. Of the others, it notes the nearest.
void filter_shadow(const RTCFilterFunctionNArguments* arguments) {
    const auto [search, ray, hit, flags] = Candidate(*arguments);
    const bool casts = (flags & flag::casts) != 0 && ray.tfar > 0;
    if (casts && (flags & flag::opaque) == 0) {
        search.offer(hit, ray.tfar);
    }
    arguments->valid[0] = casts && (flags & flag::opaque) != 0 ? -1 : 0;
}

template <class Ray> RTCRay embree_ray(const Ray& ray, float t_min) {
    return {ray.origin.x,
            ray.origin.y,
            ray.origin.z,
            t_min,
            ray.direction.x,
            ray.direction.y,
            ray.direction.z,
            0,
            ray.t_max,
            ~0U,
            0,
            0};
}

/// Embree's behaviour is undefined for NaN, and for coordinates past 1.8e18.
template <class Ray> bool is_alive(const Ray& ray) {
    const glm::vec3 sizes = glm::abs(ray.origin) + glm::abs(ray.direction);
    return ray.t_max > 0 && sizes.x + sizes.y + sizes.z < 1e18f;
}

class EmbreeIntersector final : public Intersector {
public:
    explicit EmbreeIntersector(Resources& resources) : resources_(resources) {
        if (!resources.trace.embree_device) {
            resources.trace.embree_device = api_.make_device();
        }
        device_ = static_cast<RTCDevice>(resources.trace.embree_device.get());
    }

    void build(std::span<const RayInstance> instances, std::size_t bins) override {
        instances_.assign(instances.begin(), instances.end());
        bin_count_ = bins;
        stack_.clear();
        scene_ = make_scene([&](const RayInstance& instance) {
            return (instance.flags & flag::moves) == 0 ? std::optional(instance.matrix) : std::nullopt;
        });
    }

    void build_stack(const SceneStack& stack, const glm::vec3& anchor) override {
        stack_.clear();
        for (int scene = 0; scene < stack.size(); ++scene) {
            stack_.push_back(make_scene([&](const RayInstance& instance) -> std::optional<glm::mat4> {
                if ((instance.flags & flag::moves) == 0) {
                    return std::nullopt;
                }
                const detail::NodeRecord record = stack.record_at(scene, instance.row);
                glm::mat4 matrix = record.world_matrix();
                matrix[3] -= glm::vec4(anchor, 0);
                const bool shows =
                    record.is_hidden == 0 && std::abs(glm::determinant(glm::mat3(matrix))) > 1e-36f;
                return shows ? std::optional(matrix) : std::nullopt;
            }));
        }
    }

    void find_fragments(const FragmentSearch& search, FragmentList& list) override {
        const auto find = [&](int /*worker*/, const PixelBand& strip,
                              std::vector<detail::Fragment>& fragments) {
            std::array<SampleHit, 4> hits;
            for (glm::ivec3 texel(0, strip.top, strip.first_view); texel.y < strip.top + strip.height;
                 ++texel.y) {
                for (texel.x = 0; texel.x < strip.width; ++texel.x) {
                    for (int sample = 0; sample < strip.samples; ++sample) {
                        hits[sample] = trace_sample(search, texel, sample, {});
                    }
                    merge_samples(std::span(hits).first(strip.samples), texel, instances_, strip.keeps_misses,
                                  fragments);
                }
            }
        };
        list.find_on_cpu(resources_.gl, search.band, instances_, bin_count_, detail::core_count(), find);
    }

    void resume_fragments(const FragmentSearch& search, const FragmentList& from, FragmentList& to) override {
        constexpr std::size_t chunk = 4096;
        resources_.gl.Finish();
        const std::span<const detail::Fragment> old = from.mapped();
        std::vector<std::vector<detail::Fragment>> parts((old.size() + chunk - 1) / chunk);
        detail::parallel_for(parts.size(), [&](std::size_t part) {
            for (const detail::Fragment& one :
                 old.subspan(part * chunk, std::min(chunk, old.size() - part * chunk))) {
                if (one.triangle >= 0) {
                    continue;
                }
                const glm::ivec3 texel(glm::uvec3(one.x, one.y, one.view));
                const auto sample = static_cast<int>(one.leader);
                const SampleHit hit = trace_sample(search, texel, sample,
                                                   {static_cast<int>(one.instance_number) - 1, 0, one.t});
                if (hit.instance >= 0 || search.band.keeps_misses) {
                    parts[part].push_back(make_fragment(texel, one.samples, sample, hit));
                }
            }
        });
        to.reserve(resources_.gl, search.band.pixels() * search.band.samples);
        to.assign(resources_.gl, parts, instances_, bin_count_);
    }

    void find_hits(Wavefront& wave, const Queue& from, QueueRange range, Queue& to) override {
        const std::span<const std::uint32_t> paths = items_of(from, range);
        bins_.resize(paths.size());
        const auto prefetch = [&](std::uint32_t path) {
            __builtin_prefetch(&wave.rays.mapped<detail::Ray>()[path]);
            __builtin_prefetch(&wave.hits.mapped<detail::Hit>()[path], 1);
        };
        for_each_item(paths, prefetch, [&](std::size_t i) {
            bins_[i] = find_hit(wave.rays.mapped<detail::Ray>()[paths[i]],
                                wave.hits.mapped<detail::Hit>()[paths[i]]);
        });
        sort_into(to, [&](std::size_t i) { return paths[i]; });
    }

    void trace_shadows(Wavefront& wave, const Queue& from, const detail::TraceFeatures& features) override {
        const std::span<const std::uint32_t> paths = items_of(from, from.hits());
        const std::size_t slots = features.shadow_slots();
        bins_.resize(paths.size() * slots);
        const auto result_of = [&](std::uint32_t path) {
            return features.keeps_shadows ? nullptr : wave.results.mapped<detail::PathResult>() + path;
        };
        const auto prefetch = [&](std::uint32_t path) {
            for (std::size_t slot = 0; slot < slots; ++slot) {
                __builtin_prefetch(&wave.shadow_rays.mapped<detail::ShadowRay>()[path * slots + slot], 1);
            }
            __builtin_prefetch(result_of(path), 1);
        };
        for_each_item(paths, prefetch, [&](std::size_t i) {
            for (std::size_t slot = 0, item = paths[i] * slots; slot < slots; ++slot, ++item) {
                bins_[i * slots + slot] =
                    trace_shadow(wave.shadow_rays.mapped<detail::ShadowRay>()[item],
                                 wave.hits.mapped<detail::Hit>()[item], result_of(paths[i]));
            }
        });
        sort_into(wave.shadows, [&](std::size_t i) { return paths[i / slots] * slots + i % slots; });
    }

private:
    using Scene = std::shared_ptr<std::remove_pointer_t<RTCScene>>;
    static constexpr std::uint32_t no_bin = ~0U;

    Scene new_scene() const {
        Scene scene(api_.new_scene(device_), api_.release_scene);
        api_.check(device_);
        api_.set_scene_flags(scene.get(), RTC_SCENE_FLAG_ROBUST);
        return scene;
    }

    /// Over the instances for which `matrix_of` gives a matrix.
    template <class MatrixOf> Scene make_scene(MatrixOf matrix_of) {
        const Scene scene = new_scene();
        for (unsigned id = 0; id < instances_.size(); ++id) {
            if (const std::optional<glm::mat4> matrix = matrix_of(instances_[id])) {
                RTCScene mesh = bvh_of(instances_[id].mesh);
                RTCGeometry geometry = api_.new_geometry(device_, RTC_GEOMETRY_TYPE_INSTANCE);
                api_.set_instanced_scene(geometry, mesh);
                api_.set_transform(geometry, 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR, glm::value_ptr(*matrix));
                attach(scene.get(), geometry, id);
            }
        }
        api_.commit_scene(scene.get());
        api_.check(device_);
        return scene;
    }

    void attach(RTCScene scene, RTCGeometry geometry, unsigned id) const {
        api_.commit_geometry(geometry);
        api_.attach_geometry(scene, geometry, id);
        api_.release_geometry(geometry);
    }

    RTCScene bvh_of(const std::shared_ptr<const MeshData>& mesh) {
        if (const std::shared_ptr<void>* known = resources_.trace.mesh_bvhs.find(mesh.get())) {
            return static_cast<RTCScene>(known->get());
        }
        const Scene scene = new_scene();
        const std::size_t triangles = mesh->triangle_count();
        RTCGeometry geometry = api_.new_geometry(device_, RTC_GEOMETRY_TYPE_TRIANGLE);
        auto* positions =
            static_cast<glm::vec3*>(api_.new_buffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                                    sizeof(glm::vec3), mesh->positions.size()));
        auto* indices = static_cast<std::uint32_t*>(api_.new_buffer(
            geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, sizeof(glm::uvec3), triangles));
        if (positions && indices) {
            std::ranges::copy(mesh->positions, positions);
            std::ranges::copy(mesh->triangle_list(), indices);
        }
        api_.set_intersect_filter(geometry, filter_nearest);
        api_.set_occluded_filter(geometry, filter_shadow);
        attach(scene.get(), geometry, 0);
        api_.commit_scene(scene.get());
        api_.check(device_);
        resources_.trace.mesh_bvhs.insert(mesh, scene);
        return scene.get();
    }

    /// Waits for the shaders that have written them.
    std::span<const std::uint32_t> items_of(const Queue& queue, QueueRange range) const {
        resources_.gl.Finish();
        return {queue.items.mapped<std::uint32_t>() + range.first, range.count};
    }

    /// The items' records are scattered, and another core has written them, so each is fetched ahead of time.
    template <class Prefetch, class Visit>
    static void for_each_item(std::span<const std::uint32_t> items, Prefetch prefetch, Visit visit) {
        constexpr std::size_t chunk = 512;
        detail::parallel_for((items.size() + chunk - 1) / chunk, [&](std::size_t part) {
            for (std::size_t i = part * chunk; i < std::min(items.size(), (part + 1) * chunk); ++i) {
                prefetch(items[std::min(i + 4, items.size() - 1)]);
                visit(i);
            }
        });
    }

    Search search_for(std::uint32_t visibility, float t_min, float t_max, std::int32_t last_instance) const {
        return {Embree::make_context(), instances_.data(),     visibility, t_min,
                last_instance,          {{}, 0, -1, t_max, {}}};
    }

    /// Its instance is negative for a miss.
    detail::Hit nearest_hit(const detail::Ray& ray, std::uint32_t visibility, std::size_t scene) const {
        Search search = search_for(visibility, ray.t_min, ray.t_max, ray.last_instance);
        RTCRayHit query{embree_ray(ray, 0.999f * ray.t_min), {}};
        query.hit.geomID = query.hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
        api_.intersect(scene_.get(), search.context, query);
        if (!stack_.empty()) {
            api_.intersect(stack_[scene].get(), search.context, query);
        }
        return search.best;
    }

    std::uint32_t find_hit(const detail::Ray& ray, detail::Hit& hit) const {
        if (!is_alive(ray)) {
            return no_bin;
        }
        const detail::Hit nearest = nearest_hit(ray, ray.flags & flag::visibility, 0);
        if (nearest.instance < 0) {
            return 0;
        }
        hit = nearest;
        return instances_[hit.instance].bin;
    }

    /// `past` is the hit that the ray goes on from, if its distance is not 0.
    SampleHit trace_sample(const FragmentSearch& search, const glm::ivec3& texel, int sample,
                           const SampleHit& past) const {
        const View& view = search.batch.views[texel.z];
        detail::Ray ray =
            camera_ray(view, search.batch.lens_of(view), search.batch.shape.size,
                       glm::dvec2(texel.x, texel.y) + detail::sample_position(sample, search.band.samples));
        ray.origin += view.eye - search.anchor;
        ray.t_min = std::max(ray.t_min, past.t);
        ray.last_instance = past.instance;
        if (!is_alive(ray)) {
            return {};
        }
        const detail::Hit hit = nearest_hit(ray, flag::deferred, view.scene);
        return {hit.instance, hit.triangle, hit.t};
    }

    /// Without a result, the ray keeps what has arrived.
    std::uint32_t trace_shadow(detail::ShadowRay& ray, detail::Hit& hit, detail::PathResult* result) const {
        if (is_alive(ray)) {
            Search search = search_for(flag::casts, ray.t_min, ray.t_max, 0);
            RTCRay query = embree_ray(ray, 0.999f * ray.t_min);
            api_.occlude(scene_.get(), search.context, query);
            if (!stack_.empty() && query.tfar >= 0) {
                api_.occlude(stack_[static_cast<std::size_t>(ray.absorption.w)].get(), search.context, query);
            }
            if (query.tfar >= 0 && search.best.instance >= 0) {
                hit = search.best;
                return instances_[hit.instance].bin;
            }
            if (query.tfar < 0) {
                ray.contribution = glm::vec4(0);
            } else if (result) {
                result->radiance += ray.contribution;
            }
        }
        ray.t_max = 0;
        return no_bin;
    }

    /// A counting sort by `bins_`. It is stable, so the paths of one pixel stay side by side.
    template <class ItemAt> void sort_into(Queue& queue, ItemAt item_at) const {
        queue.ends.assign(bin_count_, 0);
        for (const std::uint32_t bin : bins_) {
            if (bin != no_bin) {
                ++queue.ends[bin];
            }
        }
        std::exclusive_scan(queue.ends.begin(), queue.ends.end(), queue.ends.begin(), 0U);
        auto* items = queue.items.mapped<std::uint32_t>();
        for (std::size_t i = 0; i < bins_.size(); ++i) {
            if (bins_[i] != no_bin) {
                items[queue.ends[bins_[i]]++] = item_at(i);
            }
        }
    }

    const Embree& api_ = Embree::get();
    Resources& resources_;
    RTCDevice device_;
    Scene scene_;
    std::vector<Scene> stack_; ///< For each scene of a stack, the instances that move.
    std::vector<RayInstance> instances_;
    std::size_t bin_count_ = 1;
    std::vector<std::uint32_t> bins_; ///< For each ray of the last call.
};

} // namespace

std::unique_ptr<Intersector> make_embree_intersector(Resources& resources) {
    return std::make_unique<EmbreeIntersector>(resources);
}

} // namespace burnish
