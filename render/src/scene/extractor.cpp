#include "scene/extractor.hpp"

#include <burnish/core/detail/prefetch.hpp>
#include <burnish/core/posing.hpp>

#include <algorithm>

namespace burnish {
namespace {

/// Whether a key and rows that were made for one serve the other.
bool same_layout(const MeshData& a, const MeshData& b) {
    const auto layout = [](const MeshData& mesh) {
        return std::tuple(mesh.mode, static_cast<bool>(mesh.normals), static_cast<bool>(mesh.tangents),
                          static_cast<bool>(mesh.colors), mesh.joint_sets.size(), mesh.morph_targets.size(),
                          detail::morphed_array_count(mesh));
    };
    return layout(a) == layout(b) && std::ranges::equal(a.uvs, b.uvs, {}, &UvSet::name, &UvSet::name);
}

std::uint64_t count_triangles(const FlatScene& scene) {
    std::uint64_t triangles = 0;
    for (const Instance& drawable : scene.drawables) {
        triangles += scene.groups[drawable.group].mesh->triangle_count();
    }
    return triangles;
}

void update_bounds(FlatScene& scene) {
    Bounds casters;
    Bounds others;
    for (const Instance& drawable : scene.drawables) {
        if (drawable.casts_shadow) {
            casters.extend(drawable.bounds);
        } else {
            others.extend(drawable.bounds);
        }
    }
    scene.bounds = scene.caster_bounds = casters;
    scene.bounds.extend(others);
}

} // namespace

void Extractor::update(const Node& root, const Node* casters) {
    const Stamp now = take_stamp();
    Stamp seen = std::exchange(seen_, 0); // If this throws, the next update starts afresh.
    const std::uint64_t casters_serial = casters ? casters->get_serial() : 0;
    if (std::exchange(casters_serial_, casters_serial) != casters_serial || seen == 0 ||
        structure_changed(root, seen)) {
        sources_ = flatten(root, casters, flat_);
        ++flat_.groups_version;
        ++flat_.grouping_version;
        ++flat_.casters_version;
        seen = 0;
    }
    update_materials(seen);
    const bool reshaped = update_groups(seen);
    const bool bounds_changed = update_effects(seen);
    const bool posed = update_skins();
    const bool moved = update_nodes(root, reshaped || bounds_changed ? 0 : seen);
    if (root.get_subtree_stamp() > seen) {
        update_lights();
    }

    if (seen == 0 || reshaped) {
        flat_.triangles = count_triangles(flat_);
    }
    if (seen == 0 || moved || posed) {
        update_bounds(flat_);
        ++flat_.drawables_version;
    }
    seen_ = now;
}

bool Extractor::structure_changed(const Node& root, Stamp seen) const {
    // This must come first: if it holds, the sources may dangle.
    if (root.get_structure_stamp() > seen) {
        return true;
    }
    for (const Node* above = root.parent_link(); above; above = above->parent_link()) {
        if (above->get_stamp() > seen) {
            return true;
        }
    }
    for (std::size_t i = 0; i < sources_.groups.size(); ++i) {
        const Mesh& mesh = *sources_.groups[i].mesh;
        if (mesh.get_stamp() > seen && !same_layout(*mesh.get_data(), *flat_.groups[i].mesh)) {
            return true;
        }
    }
    return std::ranges::any_of(sources_.effects,
                               [&](const Effect* effect) { return effect->get_structure_stamp() > seen; }) ||
           std::ranges::any_of(sources_.materials, [&](const Sources::MaterialSource& source) {
               return source.material->get_structure_stamp() > seen;
           });
}

void Extractor::update_materials(Stamp seen) {
    for (const auto& [material, row, shapes_shadows] : sources_.materials) {
        if (material->get_deep_stamp() > seen) {
            flat_.rows.write(row, detail::material_rows(*material));
            flat_.casters_version += shapes_shadows ? 1 : 0;
        }
    }
}

bool Extractor::update_groups(Stamp seen) {
    bool reshaped = false;
    for (std::size_t i = 0; i < sources_.groups.size(); ++i) {
        const Sources::GroupSource& source = sources_.groups[i];
        DrawGroup& group = flat_.groups[i];
        if (source.mesh->get_stamp() > seen) {
            group.mesh = source.mesh->get_data();
            ++flat_.groups_version;
            reshaped = true;
        }
        for (std::size_t sampler = 0; sampler < source.textures.size(); ++sampler) {
            if (const auto& [texture, mode] = source.textures[sampler]; texture->get_stamp() > seen) {
                group.images[sampler] = {texture->get_image(),
                                         detail::TextureRole::of(*texture, mode, group.key.alpha_mode),
                                         texture->get_options()};
                ++flat_.groups_version;
                ++flat_.casters_version;
            }
        }
    }
    return reshaped;
}

bool Extractor::update_effects(Stamp seen) {
    bool edited = false;
    for (const Effect* effect : sources_.effects) {
        if (effect->get_deep_stamp() > seen) {
            edited = true;
            flat_.casters_version += effect->code()->shapes_shadows() ? 1 : 0;
        }
    }
    if (!edited) {
        return false;
    }
    bool bounds_changed = false;
    for (const auto& [node, row, effects] : sources_.effect_users) {
        flat_.rows.write(row, detail::param_rows(effects));
        float margin = 0;
        for (const AppliedEffect& applied : effects) {
            margin += applied.margin();
        }
        bounds_changed |= std::exchange(sources_.nodes[node].margin, margin) != margin;
    }
    return bounds_changed;
}

bool Extractor::update_nodes(const Node& root, Stamp seen) {
    bool moved = false;
    std::size_t stale_until = 0; // Nodes before this index lie below one that has changed.
    for (std::size_t i = 0; i < sources_.nodes.size();) {
        Sources::NodeSource& source = sources_.nodes[i];
        detail::prefetch(
            *sources_.nodes[std::min(i + detail::prefetch_distance, sources_.nodes.size() - 1)].node);
        if (i < stale_until || source.node->get_stamp() > seen) {
            source.world = i == 0 ? root.get_world_matrix() : sources_.nodes[source.parent].world;
            if (i > 0 && !source.is_shell) {
                source.world *= source.node->get_matrix();
            }
            stale_until = std::max<std::size_t>(stale_until, source.subtree_end);
            if (source.drawable != Sources::none) {
                update_instance(source);
                moved = true;
            }
        } else if (source.node->get_subtree_stamp() <= seen) {
            i = source.subtree_end;
            continue;
        }
        ++i;
    }
    return moved;
}

// Joints may be hidden, or lie outside the root, so no stamp of the root's covers them.
bool Extractor::update_skins() {
    bool posed = false;
    WorldMatrices worlds;
    for (Sources::SkinSource& source : sources_.skins) {
        std::vector<glm::mat4> joints = joint_matrices(*source.skin, worlds);
        if (joints == source.joints) {
            continue;
        }
        source.joints = std::move(joints);
        flat_.rows.write(source.row, detail::joint_rows(source.joints));
        for (const std::uint32_t node : source.nodes) {
            update_instance(sources_.nodes[node]);
        }
        posed = true;
    }
    return posed;
}

void Extractor::update_instance(const Sources::NodeSource& source) {
    Instance& drawable = flat_.drawables[source.drawable];
    const Mesh& mesh = *sources_.groups[drawable.group].mesh;
    const Sources::SkinSource* skin = source.skin == Sources::none ? nullptr : &sources_.skins[source.skin];
    flat_.casters_version += drawable.casts_shadow ? 1 : 0;
    flat_.rows.write(drawable.row, detail::matrix_rows(source.world));
    const bool mirrored = is_mirroring(skin ? skin->joints.front() : source.world);
    flat_.grouping_version += std::exchange(drawable.mirrored, mirrored) != mirrored ? 1 : 0;
    if (source.pose_row == Sources::none) {
        drawable.bounds = mesh.get_bounds()->rest.transformed(source.world);
        if (source.margin != 0) {
            drawable.bounds = drawable.bounds.grown(source.margin);
        }
        return;
    }
    const std::span<const glm::mat4> joints = skin ? std::span(skin->joints) : std::span<const glm::mat4>();
    const std::vector<float>& weights = source.node->get_morph_weights();
    drawable.bounds = posed_bounds(*mesh.get_bounds(), weights, joints, source.world).grown(source.margin);
    flat_.rows.write(source.pose_row,
                     detail::pose_rows(*mesh.get_data(), weights, skin ? skin->row : 0, joints.size()));
}

void Extractor::update_lights() {
    std::uint32_t row = flat_.light_row;
    std::vector<FlatLight> lights;
    for (const auto& [light, node] : sources_.lights) {
        flat_.rows.write(
            row, detail::rows_of(detail::light_record(light->get_values(), sources_.nodes[node].world)));
        row += detail::row_count_of<detail::LightRecord>;
        lights.push_back({light->get_values(), sources_.nodes[node].world, light->get_casts_shadow()});
    }
    if (lights != flat_.lights) {
        flat_.lights = std::move(lights);
        ++flat_.lights_version;
    }
}

} // namespace burnish
