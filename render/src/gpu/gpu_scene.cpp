#include "gpu/gpu_scene.hpp"

namespace burnish {
namespace {

/// Brings `buffer` up to date, and returns whether it had to be replaced.
template <class T> bool synchronize(Gl& gl, TrackedArray<T>& array, GlBuffer& buffer) {
    const std::span<const T> values = array.values();
    const bool replace =
        !buffer || values.size_bytes() > buffer.bytes() || values.size_bytes() + 65536 < buffer.bytes() / 4;
    if (replace) {
        const std::size_t with_room = (values.size() + values.size() / 4) * sizeof(T);
        buffer = GlBuffer(gl, std::max(values.size_bytes(), std::min(with_room, max_table_bytes(gl))));
        buffer.write(0, std::as_bytes(values));
    }
    for (const auto& [begin, end] : array.take_changes()) {
        if (!replace) {
            buffer.write(begin * sizeof(T), std::as_bytes(values.subspan(begin, end - begin)));
        }
    }
    return replace;
}

std::span<const SampledImage> sampled_part(const DrawGroup& group) {
    return std::span(group.images).first(std::min<std::size_t>(group.images.size(), detail::max_samplers));
}

using Packs = std::vector<std::shared_ptr<const GpuScene::PackedMaps>>;

/// Takes one of `known` if it holds the same, and else adds to it.
Packs::value_type pack(Gl& gl, std::span<const SampledImage> images, Packs& known) {
    const auto found = std::ranges::find_if(
        known, [&](const auto& maps) { return std::ranges::equal(maps->images, images); });
    if (found != known.end()) {
        return *found;
    }
    const auto maps = std::make_shared<GpuScene::PackedMaps>();
    maps->images.assign(images.begin(), images.end());
    TrackedArray<detail::Row> rows;
    rows.write(0, detail::pack_maps(images));
    maps->table.upload(gl, rows);
    return known.emplace_back(maps);
}

} // namespace

void RowTable::upload(Gl& gl, TrackedArray<detail::Row>& rows) {
    if (!texture_) {
        buffer_ = {}; // It may be past the device's limit, and the rows no longer.
    }
    if (synchronize(gl, rows, buffer_)) {
        texture_ = {};
        texture_ = make_buffer_texture(gl, buffer_);
    }
}

void GpuDrawList::update(Gl& gl, const FlatScene& scene, std::span<const View> views,
                         std::uint32_t first_view) {
    draws.update(scene, views, first_view);
    synchronize(gl, draws.instances(), instances);
}

void GpuScene::upload(FlatScene& scene, Resources& resources) {
    rows_.upload(resources.gl, scene.rows);
    if (groups_version_ != scene.groups_version || textures_version_ != resources.textures.version()) {
        bind_groups(scene, resources);
        programs_.clear();
        groups_version_ = scene.groups_version;
        textures_version_ = resources.textures.version();
    }
}

void GpuScene::bind_groups(const FlatScene& scene, Resources& resources) {
    std::vector<const SampledImage*> images;
    for (const DrawGroup& group : scene.groups) {
        for (const SampledImage& image : sampled_part(group)) {
            images.push_back(&image);
        }
    }
    resources.textures.upload(images);

    Packs packs;
    for (const GroupBinding& binding : std::exchange(bindings_, {})) {
        if (binding.packed) {
            packs.push_back(binding.packed);
        }
    }
    for (const DrawGroup& group : scene.groups) {
        GroupBinding& binding = bindings_.emplace_back();
        SurfaceKey key = group.key;
        key.vertex.first_uvs = key.vertex.first_uvs && (has_uv_aov_ || key.has(LobeKind::ANISOTROPY));
        binding.mesh = resources.geometry.get(group.mesh, key);
        if (group.images.size() > detail::max_samplers) {
            binding.packed = pack(resources.gl, std::span(group.images).subspan(detail::max_samplers), packs);
        }
        for (const SampledImage& image : sampled_part(group)) {
            binding.textures.push_back(resources.textures.texture_for(image));
            binding.samplers.push_back(resources.textures.sampler_for(image.options));
        }
    }
}

std::span<const Program> GpuScene::programs(const FlatScene& scene, const PassKey& pass,
                                            Resources& resources) {
    if (pass.labels[index_of(Output::UV)] && !has_uv_aov_) {
        has_uv_aov_ = true;
        bind_groups(scene, resources);
    }
    const PbrShaderGenerator generator(pass);
    std::vector<Program>& programs = programs_[pass];
    while (programs.size() < scene.groups.size()) {
        const DrawGroup& group = scene.groups[programs.size()];
        programs.push_back(resources.programs.get(generator.make_key(group.key), group.effects));
    }
    return programs;
}

} // namespace burnish
