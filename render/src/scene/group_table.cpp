#include "scene/group_table.hpp"

#include <burnish/core/detail/edges.hpp>

#include <algorithm>
#include <bit>

namespace burnish {
namespace {

template <class... T> void append_bytes(std::string& bytes, const T&... values) {
    static_assert((std::has_unique_object_representations_v<T> && ...));
    (bytes.append(reinterpret_cast<const char*>(&values), sizeof(T)), ...);
}

/// Whether a key and rows that were made for one serve the other.
bool same_layout(const MeshData& a, const MeshData& b) {
    const auto layout = [](const MeshData& mesh) {
        return std::tuple(mesh.mode, static_cast<bool>(mesh.indices), static_cast<bool>(mesh.normals),
                          static_cast<bool>(mesh.tangents), static_cast<bool>(mesh.colors),
                          mesh.joint_sets.size(), mesh.morph_targets.size(),
                          detail::morphed_array_count(mesh));
    };
    return layout(a) == layout(b) && std::ranges::equal(a.uvs, b.uvs, {}, &UvSet::name, &UvSet::name);
}

} // namespace

std::shared_ptr<const MeshData> GroupTable::PrimitiveSource::data() const {
    return crease && mesh->get_data()->has_faces()
               ? std::make_shared<const MeshData>(detail::edges_of(*mesh->get_data(), *crease))
               : mesh->get_data();
}

std::vector<GroupTable::TextureSource> GroupTable::textures_of(const Appearance& appearance,
                                                               const SurfaceKey& key) {
    std::vector<TextureSource> textures;
    for (const Map& map : appearance.maps) {
        const MapKey& map_key = key.maps.at(index_of(map.stage.mode));
        if (map_key.present && map_key.sampler == textures.size()) {
            textures.push_back({map.texture.get(), map.stage.mode});
        }
    }
    for (const AppliedEffect& applied : appearance.effects) {
        const std::vector<detail::EffectCode::Slot>& params = applied.effect->code()->params;
        for (std::size_t i = 0; i < params.size(); ++i) {
            if (params[i].type == detail::ParamType::TEXTURE) {
                textures.push_back({std::get<std::shared_ptr<Texture>>(applied.value_of(i)).get(),
                                    params[i].holds_color ? StageMode::EMISSION : StageMode::OCCLUSION});
            }
        }
    }
    return textures;
}

// Objects are told apart by their serial numbers, since the address of one that has died may be in use again.
Slot GroupTable::acquire_group(const MeshData& mesh, const Appearance& appearance, const SurfaceKey& key,
                               bool is_shell, Stamp now) {
    std::vector<TextureSource> textures = textures_of(appearance, key);
    const int level =
        appearance.tessellation && key.tessellated ? static_cast<int>(appearance.tessellation->level) : 1;
    identity_.clear();
    append_bytes(identity_, key, appearance.cull, appearance.depth_test, appearance.writes_depth, is_shell,
                 level);
    // Meshes that differ in these lie in different buffers, and so cannot share a multi-draw.
    append_bytes(identity_, mesh.mode, static_cast<bool>(mesh.indices), static_cast<bool>(mesh.tangents),
                 mesh.uvs.size());
    for (const TextureSource& source : textures) {
        append_bytes(identity_, source.texture->get_serial());
    }

    const auto [slot, is_new] = groups_.acquire(identity_);
    if (is_new) {
        groups_[slot].textures = std::move(textures);
        flat_.groups.resize(groups_.size());
        flat_.groups[slot] = {.key = key,
                              .images = {},
                              .effects = appearance.effect_stack(),
                              .cull = appearance.cull,
                              .depth_test = appearance.depth_test,
                              .writes_depth = appearance.writes_depth,
                              .is_shell = is_shell,
                              .tessellation_level = level};
        read_textures(slot, now);
    }
    return slot;
}

void GroupTable::read_textures(Slot group, Stamp now) {
    DrawGroup& flat_group = flat_.groups[group];
    flat_group.images.clear();
    for (const auto& [texture, mode] : groups_[group].textures) {
        flat_group.images.push_back({texture->get_image(),
                                     detail::TextureRole::of(*texture, mode, flat_group.key.alpha_mode),
                                     texture->get_options()});
    }
    groups_[group].read_at = now;
    flat_.bindings_version = flat_group.version = next_version();
}

Slot GroupTable::acquire(const Mesh& mesh, const Appearance& appearance, const SurfaceKey& key, bool is_shell,
                         Stamp now) {
    const Slot group = acquire_group(*mesh.get_data(), appearance, key, is_shell, now);
    identity_.clear();
    const std::optional<float> crease = appearance.is_edges ? appearance.render_mode.edges : std::nullopt;
    append_bytes(identity_, group, mesh.get_serial(), std::bit_cast<std::uint32_t>(crease.value_or(0)));
    const auto [slot, is_new] = primitives_.acquire(identity_);
    if (is_new) {
        primitives_[slot] = {.mesh = &mesh, .read_at = now, .crease = crease};
        flat_.bindings_version = next_version();
        flat_.primitives.resize(primitives_.size());
        flat_.primitives[slot] = {primitives_[slot].data(), group, flat_.bindings_version,
                                  mesh.get_bounds()->rest, mesh.was_updated()};
    }
    return slot;
}

void GroupTable::release(Slot primitive) {
    const Slot group = flat_.primitives[primitive].group;
    primitives_.release(primitive, [&](const PrimitiveSource&) {
        flat_.primitives[primitive] = {};
        flat_.bindings_version = next_version();
    });
    groups_.release(group, [&](const GroupSource&) { flat_.groups[group] = {}; });
}

GroupTable::MeshChange GroupTable::update_meshes(Stamp now) {
    MeshChange largest = MeshChange::NONE;
    primitives_.for_each(&PrimitiveSource::mesh, [&](Slot slot, PrimitiveSource& source) {
        source.change = MeshChange::NONE;
        if (source.mesh->get_stamp() <= source.read_at) {
            return;
        }
        Primitive& primitive = flat_.primitives[slot];
        source.change =
            same_layout(*source.mesh->get_data(), *primitive.mesh) ? MeshChange::SHAPE : MeshChange::LAYOUT;
        source.read_at = now;
        primitive.mesh = source.data();
        primitive.box = source.mesh->get_bounds()->rest;
        primitive.was_updated = source.mesh->was_updated();
        flat_.bindings_version = primitive.version = next_version();
        largest = std::max(largest, source.change);
    });
    return largest;
}

void GroupTable::update_textures(Stamp now) {
    groups_.for_each([&](Slot slot, const GroupSource& source) {
        const auto is_edited = [&](const TextureSource& used) {
            return used.texture->get_stamp() > source.read_at;
        };
        if (std::ranges::none_of(source.textures, is_edited)) {
            return;
        }
        read_textures(slot, now);
        if (shapes_shadows(flat_.groups[slot].key)) {
            flat_.casters_version = next_version();
        }
    });
}

} // namespace burnish
