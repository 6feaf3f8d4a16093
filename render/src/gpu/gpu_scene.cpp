#include "gpu/gpu_scene.hpp"

namespace burnish {
namespace {

std::span<const SampledImage> sampled_part(const DrawGroup& group) {
    return std::span(group.images).first(std::min<std::size_t>(group.images.size(), detail::max_samplers));
}

} // namespace

void GpuScene::upload(Extractor& extractor, Resources& resources) {
    const FlatScene& scene = extractor.flat();
    rows_.upload(resources.gl, extractor.rows());
    if (bindings_version_ != scene.bindings_version ||
        rendered_version_ != resources.textures.rendered_version()) {
        bind_groups(scene, resources);
        bind_primitives(scene, resources.geometry);
        bindings_version_ = scene.bindings_version;
        rendered_version_ = resources.textures.rendered_version();
    }
}

void GpuScene::bind_groups(const FlatScene& scene, Resources& resources) {
    if (groups_.size() != scene.groups.size()) {
        programs_.clear();
        groups_.resize(scene.groups.size());
    }
    const auto is_rendered = [&](const SampledImage& image) {
        return resources.textures.rendered_version_of(image) > rendered_version_;
    };
    std::vector<Slot> stale;
    std::vector<const SampledImage*> images;
    for (Slot slot = 0; slot < scene.groups.size(); ++slot) {
        const DrawGroup& group = scene.groups[slot];
        const bool has_new_render = std::ranges::any_of(group.images, is_rendered);
        if (has_new_render && shapes_shadows(group.key)) {
            rendered_casters_version_ = resources.textures.rendered_version();
        }
        if (groups_[slot].version != group.version) {
            programs_.clear();
        } else if (!has_new_render) {
            continue;
        }
        stale.push_back(slot);
        std::ranges::transform(sampled_part(group), std::back_inserter(images),
                               [](const SampledImage& image) { return &image; });
    }
    resources.textures.upload(images);
    for (const Slot slot : stale) {
        groups_[slot] = bind_group(scene.groups[slot], resources);
    }
}

GpuScene::GroupBinding GpuScene::bind_group(const DrawGroup& group, Resources& resources) {
    GroupBinding binding;
    for (const SampledImage& image : sampled_part(group)) {
        binding.textures.push_back(resources.textures.texture_for(image));
        binding.samplers.push_back(resources.textures.sampler_for(image.options));
    }
    if (group.images.size() > detail::max_samplers) {
        binding.packed = pack(resources.gl, std::span(group.images).subspan(detail::max_samplers));
    }
    binding.version = group.version;
    return binding;
}

/// Draw groups with the same images share one buffer.
std::shared_ptr<const GpuScene::PackedMaps> GpuScene::pack(Gl& gl, std::span<const SampledImage> images) {
    std::erase_if(packs_, [](const auto& known) { return known.expired(); });
    for (const std::weak_ptr<const PackedMaps>& known : packs_) {
        if (std::ranges::equal(known.lock()->images, images)) {
            return known.lock();
        }
    }
    const auto maps = std::make_shared<PackedMaps>();
    maps->images.assign(images.begin(), images.end());
    TrackedArray<detail::Row> rows;
    rows.write(0, detail::pack_maps(images));
    maps->table.upload(gl, rows);
    packs_.push_back(maps);
    return maps;
}

void GpuScene::bind_primitives(const FlatScene& scene, Geometry& geometry) {
    primitives_.resize(scene.primitives.size());
    primitive_versions_.resize(scene.primitives.size());
    std::vector<Slot> stale;
    std::vector<Geometry::Request> requests;
    for (Slot slot = 0; slot < scene.primitives.size(); ++slot) {
        if (const Primitive& primitive = scene.primitives[slot];
            primitive.mesh && primitive.version != primitive_versions_[slot]) {
            stale.push_back(slot);
            requests.push_back({primitive.mesh, scene.groups[primitive.group].key});
        }
    }
    const std::vector<MeshBinding> bindings = geometry.upload(requests);
    for (std::size_t i = 0; i < stale.size(); ++i) {
        primitives_[stale[i]] = bindings[i];
        primitive_versions_[stale[i]] = scene.primitives[stale[i]].version;
    }
}

void GpuScene::place_primitives(const FlatScene& scene, const Geometry& geometry) {
    const std::pair versions(scene.bindings_version, geometry.version());
    if (versions == placed_versions_) {
        return;
    }
    std::map<std::tuple<Slot, const void*, const void*, GLuint>, std::uint32_t> multi_draws;
    placements_.assign(scene.primitives.size(), {});
    for (Slot slot = 0; slot < placements_.size(); ++slot) {
        const Primitive& primitive = scene.primitives[slot];
        const auto& [vertices, indices, deformation, sections] = primitives_[slot];
        if (!primitive.mesh || !vertices) {
            continue;
        }
        const BufferPool::Range& elements = indices ? *indices : *vertices;
        const std::tuple buffers(primitive.group, vertices->page, elements.page, deformation);
        placements_[slot] = {elements.count, elements.first,
                             indices ? static_cast<std::int32_t>(vertices->first) : -1,
                             static_cast<std::uint32_t>(primitive.mesh->triangle_count()),
                             multi_draws.try_emplace(buffers, multi_draws.size()).first->second};
    }
    placed_versions_ = versions;
}

std::span<const Program> GpuScene::programs(const FlatScene& scene, const PassKey& pass,
                                            Resources& resources) {
    const PbrShaderGenerator generator(pass);
    std::vector<Program>& programs = programs_[pass];
    while (programs.size() < scene.groups.size()) {
        const DrawGroup& group = scene.groups[programs.size()];
        programs.push_back(group.version == 0 || (pass.kind == PassKind::LAYERS && !is_layered(group))
                               ? nullptr
                               : resources.programs.get(generator.make_key(group.key), group.effects));
    }
    return programs;
}

} // namespace burnish
