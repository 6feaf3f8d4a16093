// Traces in compute shaders. After the meshes in the BVH buffer, it writes the tree over the instances, the
// instances, those that move as shaders/stack/build_trees.comp reads them, and room for what that writes.
#include "trace/clear.hpp"
#include "trace/intersector.hpp"

#include <burnish/core/detail/parallel.hpp>

#include <glm/matrix.hpp>

#include <numeric>

namespace burnish {
namespace {

using detail::Kernel;
using detail::Row;

/// An instance's world-space box, padded because a ray is rounded on its way into the instance's space.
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
        instances_.assign(instances.begin(), instances.end());
        meshes_.clear();
        moving_.clear();
        std::vector<std::uint32_t> still;
        std::vector<Bounds> boxes;
        for (const RayInstance& instance : instances) {
            const auto number = static_cast<std::uint32_t>(meshes_.size());
            meshes_.push_back(
                std::static_pointer_cast<MeshBvh>(*resources_.trace.mesh_bvhs.find(instance.mesh.get())));
            if ((instance.flags & detail::instance_flag::moves) != 0) {
                moving_.push_back(number);
            } else {
                still.push_back(number);
                boxes.push_back(world_box(meshes_.back()->box, instance.matrix));
            }
        }
        const Bvh bvh = boxes.empty() ? Bvh{{{nowhere, 0, 0}}, {}} : build_bvh(boxes, 1);
        tree_ = node_rows(
            bvh, [&](const Bvh::Node& leaf) { return still.empty() ? 0 : still[bvh.order[leaf.first]]; });
        version_ = next_version();
        bin_count_ = bins;
        lets_light_through_ = may_clip_ = false;
        is_deferred_.assign(bins, false);
        for (const RayInstance& instance : instances) {
            namespace flag = detail::instance_flag;
            lets_light_through_ |= (instance.flags & (flag::casts | flag::opaque)) == flag::casts;
            may_clip_ |= (instance.flags & flag::clips) != 0;
            is_deferred_[instance.bin] = (instance.flags & flag::deferred) != 0;
        }
    }

    void build_stack(const SceneStack& stack, const glm::vec3& /*anchor*/) override {
        if (moving_.empty()) {
            return;
        }
        if (stack.size() > stack_capacity_) {
            stack_capacity_ = stack.size();
            version_ = next_version();
        }
        gl_.BindTextureUnit(detail::unit::rows, stack.texture());
        use({Kernel::BUILD_TREES, {.stacked = true}});
        gl_.Uniform4i(0, top_level_.y + 4 * static_cast<int>(instances_.size()),
                      static_cast<int>(moving_.size()), stack.stride(), 0);
        gl_.DispatchCompute(stack.size(), 1, 1);
        finish_writes(gl_);
    }

    void find_fragments(const FragmentSearch& search, FragmentList& list) override {
        const PixelBand& band = search.band;
        list.reserve(gl_, band.pixels() * band.samples);
        const SortBuffers& sort = begin_counting(0);
        use(fragment_key(Kernel::FIND_FRAGMENTS, band.samples, search.batch.method.has_lens));
        list.buffer().bind(detail::storage::fragments);
        gl_.Uniform4i(0, band.first_view, band.top, top_level_.x, top_level_.y);
        gl_.Uniform1i(2, band.top + band.height);
        const int side = band.samples == 1 ? 8 : 4;
        gl_.DispatchCompute((band.width + side - 1) / side, (band.height + side - 1) / side, band.view_count);

        // Waiting for the counts costs as much as starting this many threads that find no fragment.
        constexpr std::size_t max_idle_threads = 1U << 23U;
        const auto capacity = static_cast<std::uint32_t>(band.pixels() * band.samples);
        if (search.needs_count || may_clip_ ||
            (bin_count_ - 1) * std::max(capacity, 1U << 19U) > max_idle_threads) {
            read_summary(sort, list);
            return;
        }
        finish_writes(gl_);
        list.count = capacity;
        for (std::size_t bin = 0; bin < bin_count_; ++bin) {
            list.bins.push_back({0, (bin == 0 ? band.keeps_misses : is_deferred_[bin]) ? capacity : 0});
        }
    }

    void resume_fragments(const FragmentSearch& search, const FragmentList& from, FragmentList& to) override {
        to.reserve(gl_, search.band.pixels() * search.band.samples);
        const SortBuffers& sort = begin_counting(0);
        const GLuint program =
            use(fragment_key(Kernel::RESUME_FRAGMENTS, search.band.samples, search.batch.method.has_lens));
        from.bind_for_reading(gl_);
        to.buffer().bind(detail::storage::fragments);
        dispatch(gl_, program, {0, from.count}, top_level_);
        read_summary(sort, to);
    }

    void prepare_paths(const detail::TraceFeatures& features) override {
        resources_.programs.get(detail::KernelKey{Kernel::FIND_HITS});
        prepare_shadows(features);
    }

    void prepare_shadows(const detail::TraceFeatures& features) override {
        for (const detail::KernelKey& key : {shadow_key(features), {Kernel::SORT_HITS}, {Kernel::CLEAR}}) {
            resources_.programs.get(key);
        }
    }

    void prepare_fragments(int samples, bool has_lens) override {
        resources_.programs.get(detail::KernelKey{Kernel::CLEAR});
        resources_.programs.get(fragment_key(Kernel::FIND_FRAGMENTS, samples, has_lens));
        if (may_clip_) {
            resources_.programs.get(fragment_key(Kernel::RESUME_FRAGMENTS, samples, has_lens));
        }
    }

    void find_hits(Wavefront& wave, const Queue& from, QueueRange range, Queue& to) override {
        traverse(wave, {Kernel::FIND_HITS}, from, range);
        sort_into(to, range.count);
    }

    void trace_shadows(Wavefront& wave, const Queue& from, const detail::TraceFeatures& features) override {
        traverse(wave, shadow_key(features), from, from.hits());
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

    detail::KernelKey fragment_key(Kernel kernel, int samples, bool has_lens) const {
        return {kernel, {.stacked = !moving_.empty(), .anti_aliased = samples > 1, .lens = has_lens}};
    }

    detail::KernelKey shadow_key(detail::TraceFeatures features) const {
        features.stacked = !moving_.empty();
        return {Kernel::TRACE_SHADOWS, features};
    }

    /// The `stack_trees` uniform of bvh.glsl, with x left for `upload` to fill. Each scene's tree holds its
    /// nodes, its instances and a Morton key for each leaf.
    glm::ivec3 stack_layout() const {
        const auto leaves = static_cast<int>(std::bit_ceil(std::max<std::size_t>(moving_.size(), 2)));
        return {0, 4 * (leaves - 1) + 4 * static_cast<int>(moving_.size()) + leaves, 4 * (leaves - 1)};
    }

    void upload() {
        BvhBuffer& buffer = resources_.trace.bvh_buffer;
        const std::size_t records = std::max<std::size_t>(instances_.size(), 1); // An empty tree names one.
        const std::size_t own_rows = tree_.size() + 4 * records + 3 * moving_.size();
        stack_trees_ = stack_layout();
        buffer.acquire(gl_, version_, meshes_,
                       own_rows + (moving_.empty() ? 0 : stack_capacity_ * stack_trees_.y));
        const auto links_of = [&](std::size_t i) {
            return Row(buffer.place_of(meshes_[i]), instances_[i].flags, instances_[i].bin, i);
        };
        std::vector<Row> rows = tree_;
        for (std::size_t i = 0; i < instances_.size(); ++i) {
            std::ranges::copy(detail::matrix_rows(glm::inverse(glm::dmat4(instances_[i].matrix))),
                              std::back_inserter(rows));
            rows.push_back(links_of(i));
        }
        for (const std::uint32_t i : moving_) {
            rows.insert(rows.end(), {point_row(meshes_[i]->box.min, instances_[i].row),
                                     point_row(meshes_[i]->box.max), links_of(i)});
        }
        rows.resize(own_rows, Row(0));
        buffer.rows().write(buffer.tail() * sizeof(Row), std::as_bytes(std::span(rows)));
        top_level_ = {buffer.tail(), buffer.tail() + tree_.size()};
        stack_trees_.x = static_cast<int>(buffer.tail() + own_rows);
    }

    /// Makes a kernel current, with this scene's trees.
    GLuint use(const detail::KernelKey& key) {
        if (resources_.trace.bvh_buffer.owner() != version_) {
            upload();
        }
        resources_.trace.bvh_buffer.rows().bind(detail::storage::bvh);
        const GLuint program = resources_.programs.get(key);
        gl_.UseProgram(program);
        if (key.features.stacked) {
            gl_.Uniform3i(1, stack_trees_.x, stack_trees_.y, stack_trees_.z);
        }
        return program;
    }

    /// Clears and binds the counter of each bin. The buffers have one extra counter, for the fragment total.
    const SortBuffers& begin_counting(std::size_t items) {
        const SortBuffers& sort = resources_.trace.sort_buffers(items, bin_count_ + 1);
        clear(resources_, sort.bins, sort.bins.bytes());
        sort.bins.bind(detail::storage::bins);
        sort.ranks.bind(detail::storage::ranks);
        return sort;
    }

    /// Reads the bins' counters back, which waits for the device.
    std::span<const std::uint32_t> read_counts(const SortBuffers& sort, std::size_t count) const {
        gl_.CopyNamedBufferSubData(sort.bins.name(), sort.read_back.name(), 0, 0,
                                   static_cast<GLsizeiptr>(count * sizeof(std::uint32_t)));
        gl_.Finish();
        gl_.check();
        return {sort.read_back.mapped<const std::uint32_t>(), count};
    }

    /// Reads back the fragment count and which bins occur. The list stays unsorted, since it is cheaper for
    /// each bin's dispatch to skip the other bins' fragments.
    void read_summary(const SortBuffers& sort, FragmentList& list) const {
        finish_writes(gl_);
        gl_.CopyNamedBufferSubData(list.buffer().name(), sort.read_back.name(), 0,
                                   static_cast<GLintptr>(bin_count_ * sizeof(std::uint32_t)),
                                   sizeof(std::uint32_t));
        const std::span<const std::uint32_t> summary = read_counts(sort, bin_count_);
        list.count = sort.read_back.mapped<const std::uint32_t>()[bin_count_];
        for (const std::uint32_t is_present : summary) {
            list.bins.push_back({0, is_present != 0 ? list.count : 0});
        }
    }

    void traverse(const Wavefront& wave, const detail::KernelKey& key, const Queue& from, QueueRange range) {
        sort_ = &begin_counting(wave.capacity * wave.slots);
        dispatch(gl_, use(key), from, range, top_level_);
        finish_writes(gl_);
    }

    /// The CPU adds up the bins' counts, since it needs them anyway: to skip empty bins, and to know when all
    /// is done.
    void sort_into(Queue& queue, std::uint32_t item_count) const {
        const std::span<const std::uint32_t> counts = read_counts(*sort_, bin_count_);
        std::vector<std::uint32_t> starts(bin_count_);
        std::exclusive_scan(counts.begin(), counts.end(), starts.begin(), 0U);
        queue.ends.resize(bin_count_);
        std::inclusive_scan(counts.begin(), counts.end(), queue.ends.begin());
        if (queue.ends.back() > 0) {
            sort_->starts.write(0, std::as_bytes(std::span(starts)));
            sort_->starts.bind(detail::storage::bins);
            dispatch(gl_, resources_.programs.get(detail::KernelKey{Kernel::SORT_HITS}), queue,
                     {0, item_count});
            finish_writes(gl_);
        }
    }

    Resources& resources_;
    Gl& gl_;
    std::vector<RayInstance> instances_;
    std::vector<std::shared_ptr<MeshBvh>> meshes_; ///< The mesh BVH of each instance.
    std::vector<std::uint32_t> moving_;
    std::vector<Row> tree_; ///< The top-level BVH over the instances that are not in `moving_`.
    Version version_ = 0;   ///< Identifies this build as the owner of the BVH buffer's tail.
    int stack_capacity_ = 0;
    glm::ivec3 stack_trees_{0}; ///< As in bvh.glsl.
    glm::ivec2 top_level_{0};   ///< The first rows of the instances' tree, and of the instances.
    std::size_t bin_count_ = 1;
    bool lets_light_through_ = false;
    bool may_clip_ = false;
    std::vector<bool> is_deferred_;     ///< For each bin.
    const SortBuffers* sort_ = nullptr; ///< The sort buffers that the last traversal filled.
};

} // namespace

std::unique_ptr<Intersector> make_compute_intersector(Resources& resources) {
    return std::make_unique<ComputeIntersector>(resources);
}

} // namespace burnish
