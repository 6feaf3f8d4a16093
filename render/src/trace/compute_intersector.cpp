// Traces in compute shaders. shaders/trace/bvh.glsl reads the rows that this writes: first each mesh's tree
// and triangles, then the tree over the instances, then the instances.
#include "trace/bvh_builder.hpp"
#include "trace/intersector.hpp"

#include <burnish/core/detail/parallel.hpp>
#include <burnish/core/errors.hpp>

#include <fmt/core.h>
#include <glm/matrix.hpp>

#include <numeric>

namespace burnish {
namespace {

using detail::Kernel;
using detail::Row;

Row point_row(const glm::vec3& point, std::int64_t number = 0) {
    return {std::bit_cast<glm::uvec3>(point), static_cast<std::uint32_t>(number)};
}

/// The rows of a tree's nodes. `leaf_number` gives what a leaf's reference is the complement of. A tree of
/// one leaf has that as both children of its root.
template <class LeafNumber> std::vector<Row> node_rows(const Bvh& bvh, LeafNumber leaf_number) {
    // The builder makes children in pairs, so each pair stands for its parent.
    const auto reference = [&](const Bvh::Node& node) {
        return node.left == 0 ? ~std::int64_t{leaf_number(node)} : std::int64_t{2} * (node.left - 1);
    };
    std::vector<Row> rows;
    for (std::size_t left = 1; left < std::max<std::size_t>(bvh.nodes.size(), 2); left += 2) {
        const Bvh::Node& first = bvh.nodes[std::min(left, bvh.nodes.size() - 1)];
        const Bvh::Node& second = bvh.nodes[std::min(left + 1, bvh.nodes.size() - 1)];
        rows.insert(rows.end(),
                    {point_row(first.box.min, reference(first)), point_row(second.box.min, reference(second)),
                     point_row(first.box.max), point_row(second.box.max)});
    }
    return rows;
}

struct MeshBvh {
    Bounds box;
    std::vector<Row> rows;
};

MeshBvh make_mesh_bvh(const MeshData& mesh) {
    std::vector<Bounds> boxes(mesh.triangle_count());
    for (std::size_t triangle = 0; triangle < boxes.size(); ++triangle) {
        boxes[triangle] = Bounds::of(corners_of(mesh, triangle));
    }
    const Bvh bvh = build_bvh(boxes, 3);
    const auto first_triangle =
        static_cast<std::uint32_t>(2 * std::max<std::size_t>(bvh.nodes.size() - 1, 2));
    std::vector<Row> rows =
        node_rows(bvh, [&](const Bvh::Node& leaf) { return first_triangle + 3 * leaf.first; });
    for (const std::uint32_t triangle : bvh.order) {
        const auto [a, b, c] = corners_of(mesh, triangle);
        rows.insert(rows.end(), {point_row(a, triangle), point_row(b), point_row(c)});
    }
    for (const Bvh::Node& node : bvh.nodes) {
        if (node.left == 0) {
            rows[first_triangle + 3 * (node.first + node.count) - 1].w = 1;
        }
    }
    return {bvh.nodes[0].box, std::move(rows)};
}

/// A little larger than it is, since a ray is rounded on its way into the instance's space.
Bounds world_box(const Bounds& mesh, const glm::mat4& matrix) {
    const Bounds box = mesh.transformed(matrix);
    const glm::vec3 size = glm::max(glm::abs(box.min), glm::abs(box.max)) + glm::abs(glm::vec3(matrix[3]));
    return box.grown(2e-6f * std::max({size.x, size.y, size.z}));
}

class ComputeIntersector final : public Intersector {
public:
    explicit ComputeIntersector(Resources& resources) : resources_(resources), gl_(resources.gl) {}

    void build(std::span<const RayInstance> instances, std::size_t bins) override {
        build_missing(instances);
        std::vector<std::shared_ptr<MeshBvh>> meshes;
        std::vector<Bounds> boxes;
        for (const RayInstance& instance : instances) {
            meshes.push_back(
                std::static_pointer_cast<MeshBvh>(*resources_.trace.mesh_bvhs.find(instance.mesh.get())));
            boxes.push_back(world_box(meshes.back()->box, instance.matrix));
        }
        boxes.resize(std::max<std::size_t>(boxes.size(), 1), {glm::vec3(0), glm::vec3(0)});
        const Bvh bvh = build_bvh(boxes, 1);
        std::vector<Row> top = node_rows(bvh, [&](const Bvh::Node& leaf) { return bvh.order[leaf.first]; });
        const std::size_t tree_rows = top.size();
        upload_meshes(meshes, tree_rows + 4 * boxes.size());
        for (std::size_t i = 0; i < instances.size(); ++i) {
            std::ranges::copy(detail::matrix_rows(glm::inverse(glm::dmat4(instances[i].matrix))),
                              std::back_inserter(top));
            top.emplace_back(places_.at(meshes[i]), instances[i].flags, instances[i].bin, 0);
        }
        top.resize(tree_rows + 4 * boxes.size(),
                   Row(0)); // An empty scene has one instance that no ray meets.
        rows_.write(mesh_rows_ * sizeof(Row), std::as_bytes(std::span(top)));
        top_level_ = {mesh_rows_, mesh_rows_ + tree_rows};

        bin_count_ = bins;
        lets_light_through_ = std::ranges::any_of(instances, [](const RayInstance& instance) {
            return (instance.flags & (detail::instance_flag::casts | detail::instance_flag::opaque)) ==
                   detail::instance_flag::casts;
        });
    }

    void find_hits(Wavefront& wave, const Queue& from, QueueRange range, Queue& to) override {
        traverse(wave, {Kernel::FIND_HITS}, from, range);
        sort_into(to, range.count);
    }

    void trace_shadows(Wavefront& wave, const Queue& from, const detail::TraceFeatures& features) override {
        traverse(wave, {Kernel::TRACE_SHADOWS, features}, from, from.hits());
        wave.shadows.ends.assign(bin_count_, 0);
        if (lets_light_through_) {
            sort_into(wave.shadows, from.hits().count * features.shadow_slots());
        }
    }

private:
    void build_missing(std::span<const RayInstance> instances) const {
        std::vector<std::shared_ptr<const MeshData>> missing;
        for (const RayInstance& instance : instances) {
            if (!resources_.trace.mesh_bvhs.find(instance.mesh.get())) {
                missing.push_back(instance.mesh);
            }
        }
        std::ranges::sort(missing);
        missing.erase(std::ranges::unique(missing).begin(), missing.end());
        std::vector<std::shared_ptr<MeshBvh>> built(missing.size());
        detail::parallel_for(missing.size(), [&](std::size_t i) {
            built[i] = std::make_shared<MeshBvh>(make_mesh_bvh(*missing[i]));
        });
        for (std::size_t i = 0; i < missing.size(); ++i) {
            resources_.trace.mesh_bvhs.insert(missing[i], built[i]);
        }
    }

    /// New meshes go after the old ones, until the buffer is full. Then all that are in use are laid out
    /// anew.
    void upload_meshes(std::span<const std::shared_ptr<MeshBvh>> meshes, std::size_t top_rows) {
        std::map<std::shared_ptr<MeshBvh>, std::size_t> places;
        std::size_t used = top_rows;
        std::size_t added = top_rows;
        for (const std::shared_ptr<MeshBvh>& mesh : meshes) {
            if (places.emplace(mesh, 0).second) {
                used += mesh->rows.size();
                added += places_.contains(mesh) ? 0 : mesh->rows.size();
            }
        }
        const std::size_t capacity = rows_.bytes() / sizeof(Row);
        if (mesh_rows_ + added > capacity || used < capacity / 4) {
            const std::size_t room = places_.empty() ? 0 : used / 2;
            places_.clear();
            mesh_rows_ = 0;
            allocate(used, room);
        }
        for (auto& [mesh, place] : places) {
            const auto known = places_.find(mesh);
            place = known == places_.end() ? std::exchange(mesh_rows_, mesh_rows_ + mesh->rows.size())
                                           : known->second;
            if (known == places_.end()) {
                rows_.write(place * sizeof(Row), std::as_bytes(std::span(mesh->rows)));
            }
        }
        places_ = std::move(places);
    }

    void allocate(std::size_t rows, std::size_t room) {
        const std::size_t max_rows = max_storage_bytes(gl_) / sizeof(Row);
        if (rows > max_rows) {
            throw DeviceError(fmt::format("the scene's BVH needs {} bytes, and this device's limit is {}",
                                          rows * sizeof(Row), max_rows * sizeof(Row)));
        }
        rows_ = {};
        rows_ = StorageBuffer(gl_, std::min(rows + room, max_rows) * sizeof(Row));
    }

    void traverse(const Wavefront& wave, const detail::KernelKey& key, const Queue& from, QueueRange range) {
        const SortBuffers& sort = resources_.trace.sort_buffers(wave, bin_count_);
        sort.bins.write(0, std::vector<std::byte>(bin_count_ * sizeof(std::uint32_t)));
        sort.bins.bind(detail::storage::bins);
        sort.ranks.bind(detail::storage::ranks);
        rows_.bind(detail::storage::bvh);
        dispatch(gl_, resources_.programs.get(key), from, range, top_level_);
        finish_writes(gl_);
        sort_ = &sort;
    }

    /// The CPU adds up the bins' counts, since it needs them anyway: to skip empty bins, and to know when all
    /// is done.
    void sort_into(Queue& queue, std::uint32_t item_count) const {
        const std::size_t bytes = bin_count_ * sizeof(std::uint32_t);
        gl_.CopyNamedBufferSubData(sort_->bins.name(), sort_->read_back.name(), 0, 0,
                                   static_cast<GLsizeiptr>(bytes));
        gl_.Finish();
        gl_.check();
        const std::span counts(sort_->read_back.mapped<const std::uint32_t>(), bin_count_);
        std::vector<std::uint32_t> starts(bin_count_);
        std::exclusive_scan(counts.begin(), counts.end(), starts.begin(), 0U);
        queue.ends.resize(bin_count_);
        std::inclusive_scan(counts.begin(), counts.end(), queue.ends.begin());
        if (queue.ends.back() > 0) {
            sort_->bins.write(0, std::as_bytes(std::span(starts)));
            dispatch(gl_, resources_.programs.get(detail::KernelKey{Kernel::SORT_HITS}), queue,
                     {0, item_count});
            finish_writes(gl_);
        }
    }

    Resources& resources_;
    Gl& gl_;
    StorageBuffer rows_;
    std::map<std::shared_ptr<MeshBvh>, std::size_t> places_; ///< The first row of each mesh in the buffer.
    std::size_t mesh_rows_ = 0;
    glm::ivec2 top_level_{0}; ///< The first rows of the instances' tree, and of the instances.
    std::size_t bin_count_ = 1;
    bool lets_light_through_ = false;
    const SortBuffers* sort_ = nullptr; ///< Those of the last traversal.
};

} // namespace

std::unique_ptr<Intersector> make_compute_intersector(Resources& resources) {
    return std::make_unique<ComputeIntersector>(resources);
}

} // namespace burnish
