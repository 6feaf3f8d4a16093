#include "trace/trace_resources.hpp"

#include "trace/sky_table.hpp"

#include <burnish/shading/detail/uniforms.hpp>

namespace burnish {

Wavefront& TraceResources::wavefront(std::size_t paths, int shadow_slots) {
    if (!wavefront_ || wavefront_->capacity < paths || wavefront_->slots < shadow_slots) {
        const std::size_t capacity = std::max(paths, wavefront_ ? wavefront_->capacity : 0);
        const int slots = std::max(shadow_slots, wavefront_ ? wavefront_->slots : 0);
        wavefront_.emplace(gl_, capacity, slots);
    }
    return *wavefront_;
}

Wavefront& TraceResources::shadow_wave(std::size_t rays) {
    if (!shadow_wave_ || shadow_wave_->capacity < rays) {
        shadow_wave_.emplace(gl_, rays, 1, false);
    }
    return *shadow_wave_;
}

const SortBuffers& TraceResources::sort_buffers(std::size_t items, std::size_t bins) {
    const auto reserve = [&](StorageBuffer& buffer, std::size_t bytes, bool is_mapped) {
        if (!buffer || buffer.bytes() < bytes) {
            buffer = StorageBuffer(gl_, bytes, is_mapped);
        }
    };
    reserve(sort_.bins, (bins + 3) / 4 * sizeof(detail::Row), false);
    reserve(sort_.starts, bins * sizeof(std::uint32_t), false);
    reserve(sort_.read_back, bins * sizeof(std::uint32_t), true);
    reserve(sort_.ranks, items * sizeof(glm::ivec4), false);
    return sort_;
}

const TraceResources::SkySampling&
TraceResources::sky_sampling(const std::shared_ptr<const TextureImage>& image) {
    if (const SkySampling* known = skies_.find(image.get())) {
        return *known;
    }
    const SkyTable table = make_sky_table(image->get_pixels());
    TrackedArray<detail::Row> rows;
    rows.write(0, {reinterpret_cast<const detail::Row*>(table.nodes.data()), table.nodes.size()});
    SkySampling sampling{{}, table.levels, table.mean_nits};
    sampling.table.upload(gl_, rows);
    return skies_.insert(image, std::move(sampling));
}

void TraceResources::set_uniforms(const detail::TraceUniforms& uniforms) {
    if (!uniforms_) {
        uniforms_ = GlBuffer(gl_, sizeof uniforms);
    }
    uniforms_.write(0, std::as_bytes(std::span(&uniforms, 1)));
    gl_.BindBufferBase(GL_UNIFORM_BUFFER, detail::block::trace, uniforms_.name());
}

void TraceResources::free_dead() {
    mesh_bvhs.retire_dead();
    mesh_bvhs.free_pooled();
    bvh_buffer.free_if_mostly_dead();
    skies_.retire_dead();
    skies_.free_pooled();
}

} // namespace burnish
