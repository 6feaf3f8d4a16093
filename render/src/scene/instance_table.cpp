#include "scene/instance_table.hpp"

#include <burnish/core/shadow_catcher.hpp>
#include <burnish/shading/pbr_shader_generator.hpp>

#include <algorithm>

namespace burnish {
namespace {

using detail::NodeRecord;
using detail::Row;

float margin_of(std::span<const AppliedEffect> effects) {
    float margin = 0;
    for (const AppliedEffect& applied : effects) {
        margin += applied.margin();
    }
    return margin;
}

} // namespace

void InstanceTable::begin_update(Stamp now) {
    now_ = now;
    changes_ = {};
}

void InstanceTable::write_material(MaterialSource& source) {
    const std::vector<Row> rows = detail::material_rows(*source.material);
    rows_.resize(source.rows, rows.size());
    changes_.casters |= flat_.rows.write(source.rows.first, rows) && source.shapes_shadows;
    source.read_at = now_;
}

Slot InstanceTable::acquire_material(const PbrMaterial& material, const SurfaceKey& key) {
    const auto [slot, is_new] = materials_.acquire(material.get_serial());
    MaterialSource& source = materials_[slot];
    source.shapes_shadows |= shapes_shadows(key);
    if (is_new) {
        source.material = &material;
        write_material(source);
    }
    return slot;
}

Slot InstanceTable::acquire_skin(const std::shared_ptr<const Skin>& skin) {
    const auto [slot, is_new] = skins_.acquire(skin.get());
    if (is_new) {
        skins_[slot].skin = skin;
        rows_.resize(skins_[slot].rows, 3 * (skin->joints.size() + 1));
    }
    return slot;
}

void InstanceTable::set_effects(Slot slot, EffectUser user) {
    for (const AppliedEffect& applied : user.effects) {
        if (const auto [effect, is_new] = effects_.acquire(applied.effect->get_serial()); is_new) {
            effects_[effect] = {applied.effect.get(), now_};
        }
    }
    if (const auto old = effect_users_.find(slot); old != effect_users_.end()) {
        for (const AppliedEffect& applied : old->second.effects) {
            effects_.release(effects_.slot_of(applied.effect->get_serial()), [](const EffectSource&) {});
        }
        effect_users_.erase(old);
    }
    if (!user.effects.empty()) {
        effect_users_.emplace(slot, std::move(user));
    }
}

void InstanceTable::release_shared(const InstanceSource& source, Slot primitive) {
    const auto free_rows = [&](auto& shared) { rows_.free(shared.rows); };
    groups_.release(primitive);
    materials_.release(source.material, free_rows);
    if (source.shape_material != no_slot) {
        materials_.release(source.shape_material, free_rows);
    }
    if (source.skin != no_slot) {
        skins_.release(source.skin, free_rows);
    }
}

/// Writes all but the matrix and the pose, which `place` writes. Returns whether a row has changed.
bool InstanceTable::write_rows(Slot slot, const InstanceSpec& spec, const SurfaceKey& key) {
    InstanceSource& source = instances_[slot];
    const std::vector<Row> extras = detail::fixed_extra_rows(
        spec.appearance, key, key.has_shape_material ? materials_[source.shape_material].rows.first : 0);
    const std::vector<Row> params = detail::param_rows(spec.appearance.effects);
    const bool is_posed = key.vertex.skinned || key.vertex.morphed_arrays > 0;
    const std::size_t pose_rows = is_posed ? 1 + spec.node.get_mesh()->get_data()->morph_targets.size() : 0;
    rows_.resize(source.rows, detail::row_count_of<NodeRecord> + extras.size() + params.size() + pose_rows);

    const std::uint32_t extras_row = source.rows.first + detail::row_count_of<NodeRecord>;
    const auto params_row = static_cast<std::uint32_t>(extras_row + extras.size());
    source.pose_row = is_posed ? params_row + params.size() : 0;
    set_effects(slot, {spec.appearance.effects, params_row});

    constexpr std::size_t matrix_rows = offsetof(NodeRecord, material_row) / sizeof(Row);
    const auto record = detail::rows_of(NodeRecord{.material_row = materials_[source.material].rows.first,
                                                   .id = spec.node.get_id(),
                                                   .label = spec.label,
                                                   .color_scale = spec.appearance.color_scale});
    bool changed = flat_.rows.write(source.rows.first + matrix_rows, std::span(record).subspan(matrix_rows));
    changed |= flat_.rows.write(extras_row, extras);
    return flat_.rows.write(params_row, params) || changed;
}

void InstanceTable::assign(Slot& slot, const InstanceSpec& spec) {
    const Node& node = spec.node;
    const MeshData& mesh = *node.get_mesh()->get_data();
    SurfaceKey key = PbrShaderGenerator::make_surface_key(spec.appearance, mesh, is_skinned(node));
    key.catches_shadow = typeid(node) == typeid(ShadowCatcher);
    if (slot == no_slot) {
        slot = instances_.add();
        flat_.instances.resize(instances_.size());
        changes_.order = true;
    }

    // What is shared is acquired before it is released, so that what stays keeps its slot.
    const Instance old = flat_.instances[slot];
    const InstanceSource old_source = instances_[slot];
    instances_[slot] = {.node = &node,
                        .owner = spec.owner,
                        .material = acquire_material(*spec.appearance.material, key),
                        .shape_material = spec.appearance.shape_material
                                              ? acquire_material(spec.appearance.shape(), key)
                                              : no_slot,
                        .skin = key.vertex.skinned ? acquire_skin(node.get_skin()) : no_slot,
                        .rows = old_source.rows,
                        .margin = margin_of(spec.appearance.effects)};
    Instance& instance = flat_.instances[slot];
    instance.primitive = groups_.acquire(*node.get_mesh(), spec.appearance, key, spec.is_shell, now_);
    if (old.primitive != no_slot) {
        release_shared(old_source, old.primitive);
    }

    const bool has_new_rows = write_rows(slot, spec, key);
    instance.row = instances_[slot].rows.first;
    instance.casts_shadow = spec.may_cast && !key.catches_shadow && mesh.has_faces() &&
                            key.transparency != TransparencyMode::ADDITIVE;
    instance.leader = spec.leader;
    instance.is_stroked = key.stroke != Stroke::NONE;
    const bool is_regrouped = instance.leader != old.leader || instance.primitive != old.primitive ||
                              instance.row != old.row || instance.casts_shadow != old.casts_shadow;
    changes_.grouping |= is_regrouped;
    changes_.casters |= (instance.casts_shadow || old.casts_shadow) &&
                        (is_regrouped || (has_new_rows && shapes_shadows(key)));
}

void InstanceTable::remove(Slot& slot) {
    if (slot == no_slot) {
        return;
    }
    const Instance old = std::exchange(flat_.instances[slot], {});
    release_shared(instances_[slot], old.primitive);
    set_effects(slot, {});
    rows_.free(instances_[slot].rows);
    instances_.remove(std::exchange(slot, no_slot));
    changes_.order = changes_.grouping = true;
    changes_.casters |= old.casts_shadow;
}

void InstanceTable::update_instance(Slot slot, const glm::mat4& world) {
    const InstanceSource& source = instances_[slot];
    Instance& instance = flat_.instances[slot];
    const Mesh& mesh = groups_.mesh_of(instance.primitive);
    const SkinSource* skin = source.skin == no_slot ? nullptr : &skins_[source.skin];
    bool has_moved = flat_.rows.write(instance.row, detail::matrix_rows(world));
    Bounds bounds;
    if (source.pose_row == 0) {
        bounds = mesh.get_bounds()->rest.transformed(world);
    } else {
        const std::span<const glm::mat4> joints =
            skin ? std::span(skin->joints) : std::span<const glm::mat4>();
        const std::vector<float>& weights = source.node->get_morph_weights();
        bounds = posed_bounds(*mesh.get_bounds(), weights, joints, world);
        has_moved |=
            flat_.rows.write(source.pose_row, detail::pose_rows(*mesh.get_data(), weights,
                                                                skin ? skin->rows.first : 0, joints.size()));
        has_moved |= skin && skin->has_moved;
    }
    if (source.margin != 0) {
        bounds = bounds.grown(source.margin);
    }
    const bool mirrored = is_mirroring(skin ? skin->joints.front() : world);
    changes_.grouping |= std::exchange(instance.mirrored, mirrored) != mirrored;
    changes_.bounds |= bounds.min != instance.bounds.min || bounds.max != instance.bounds.max;
    changes_.casters |= instance.casts_shadow &&
                        (has_moved || groups_.change_of(instance.primitive) != GroupTable::MeshChange::NONE);
    instance.bounds = bounds;
}

template <class Holds> void InstanceTable::add_owners(std::vector<Slot>& owners, Holds holds) const {
    for (Slot slot = 0; slot < instances_.size(); ++slot) {
        if (const InstanceSource& source = instances_[slot];
            source.node && holds(source, groups_.change_of(flat_.instances[slot].primitive))) {
            owners.push_back(source.owner);
        }
    }
}

std::vector<Slot> InstanceTable::find_restructured() {
    const GroupTable::MeshChange mesh_change = groups_.update_meshes(now_);
    changes_.meshes = mesh_change != GroupTable::MeshChange::NONE;
    bool any = mesh_change == GroupTable::MeshChange::LAYOUT;
    materials_.for_each(&MaterialSource::material, [&](Slot, MaterialSource& source) {
        source.is_restructured = source.material->get_structure_stamp() > source.read_at;
        any |= source.is_restructured;
        if (source.material->get_deep_stamp() > source.read_at) {
            write_material(source);
        }
    });
    std::vector<Slot> owners;
    if (any) {
        add_owners(owners, [&](const InstanceSource& source, GroupTable::MeshChange change) {
            return change == GroupTable::MeshChange::LAYOUT || materials_[source.material].is_restructured ||
                   (source.shape_material != no_slot && materials_[source.shape_material].is_restructured);
        });
    }

    std::vector<const Effect*> restructured;
    effects_.for_each([&](Slot, const EffectSource& source) {
        if (source.effect->get_structure_stamp() > source.read_at) {
            restructured.push_back(source.effect);
        }
    });
    if (restructured.empty()) {
        return owners;
    }
    std::ranges::sort(restructured);
    for (const auto& [slot, user] : effect_users_) {
        if (std::ranges::any_of(user.effects, [&](const AppliedEffect& applied) {
                return std::ranges::binary_search(restructured, applied.effect.get());
            })) {
            owners.push_back(instances_[slot].owner);
        }
    }
    return owners;
}

void InstanceTable::update_effects(std::vector<Slot>& owners) {
    bool any = false;
    effects_.for_each([&](Slot, EffectSource& source) {
        if (source.effect->get_deep_stamp() > source.read_at) {
            source.read_at = now_;
            any = true;
            changes_.casters |= source.effect->code()->shapes_shadows();
        }
    });
    if (!any) {
        return;
    }
    for (const auto& [slot, user] : effect_users_) {
        flat_.rows.write(user.row, detail::param_rows(user.effects));
        if (const float margin = margin_of(user.effects);
            std::exchange(instances_[slot].margin, margin) != margin) {
            owners.push_back(instances_[slot].owner);
        }
    }
}

// Joints may be hidden, or lie outside the root, so no stamp of the root's covers them.
bool InstanceTable::update_skins(const Overrides& overrides) {
    bool any = false;
    WorldMatrices worlds = overrides.world_matrices(flat_.origin);
    skins_.for_each([&](Slot, SkinSource& source) {
        std::vector<glm::mat4> joints = joint_matrices(*source.skin, worlds);
        source.has_moved = joints != source.joints;
        if (source.has_moved) {
            source.joints = std::move(joints);
            flat_.rows.write(source.rows.first, detail::joint_rows(source.joints));
            any = true;
        }
    });
    return any;
}

std::vector<Slot> InstanceTable::update_values(const Overrides& overrides) {
    groups_.update_textures(now_);
    std::vector<Slot> owners;
    update_effects(owners);
    if (update_skins(overrides) || changes_.meshes) {
        add_owners(owners, [&](const InstanceSource& source, GroupTable::MeshChange change) {
            return change != GroupTable::MeshChange::NONE ||
                   (source.skin != no_slot && skins_[source.skin].has_moved);
        });
    }
    return owners;
}

} // namespace burnish
