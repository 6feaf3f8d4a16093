#pragma once

#include "scene/group_table.hpp"
#include "scene/overrides.hpp"

#include <burnish/core/node.hpp>
#include <burnish/core/posing.hpp>

namespace burnish {

/// How one node is drawn, with all that it inherits.
struct InstanceSpec {
    const Node& node;
    const Appearance& appearance;
    Slot owner; ///< The caller's own number for the node.
    std::uint32_t label = 0;
    bool may_cast = false;
    bool is_shell = false;
    Leader leader = no_leader;
};

/// What the instances have undergone in one update.
struct InstanceChanges {
    bool order = false;    ///< An instance was added or removed.
    bool grouping = false; ///< An instance has changed its primitive, handedness or shadow casting.
    bool meshes = false;
    bool bounds = false;
    bool casters = false;
};

/// Keeps a flat scene's instances and their rows, and follows the materials, effects and skins that they use.
/// It holds no reference to a node or a material, so an update must first remove the instances of nodes that
/// have left the graph.
class InstanceTable {
public:
    InstanceTable(FlatScene& flat, RowAllocator& rows) : flat_(flat), rows_(rows), groups_(flat) {}

    void begin_update(Stamp now);
    InstanceChanges changes() const { return changes_; }

    /// Fills a slot, or a new one if it is `no_slot`. The instance must be placed afterwards.
    void assign(Slot& slot, const InstanceSpec& spec);
    /// Frees a slot, if it is one.
    void remove(Slot& slot);
    /// Writes what follows from the world matrix, the morph weights and the joints.
    void update_instance(Slot slot, const glm::mat4& world);

    /// The owners of the instances that must be assigned again, since their material, effect or mesh has
    /// changed its structure.
    std::vector<Slot> find_restructured();
    /// Reads the values that were edited. Returns the owners of the instances that must be placed again.
    std::vector<Slot> update_values(const Overrides& overrides);

private:
    struct InstanceSource {
        const Node* node = nullptr;
        Slot owner = no_slot;
        Slot material = no_slot;
        Slot shape_material = no_slot;
        Slot skin = no_slot;
        RowBlock rows{};
        std::uint32_t pose_row = 0; ///< 0 if it is neither skinned nor morphed.
        float margin = 0;           ///< Metres by which effects may move a vertex.
    };
    struct MaterialSource {
        const PbrMaterial* material = nullptr;
        RowBlock rows{};
        Stamp read_at = 0;
        bool is_restructured = false;
        bool shapes_shadows = false;
    };
    struct EffectSource {
        const Effect* effect = nullptr;
        Stamp read_at = 0;
    };
    /// The effects of one instance, and the row of their first parameter.
    struct EffectUser {
        std::vector<AppliedEffect> effects;
        std::uint32_t row = 0;
    };
    struct SkinSource {
        std::shared_ptr<const Skin> skin;
        RowBlock rows{};
        std::vector<glm::mat4> joints{};
        bool has_moved = false;
    };

    Slot acquire_material(const PbrMaterial& material, const SurfaceKey& key);
    Slot acquire_skin(const std::shared_ptr<const Skin>& skin);
    void set_effects(Slot slot, EffectUser user);
    void release_shared(const InstanceSource& source, Slot primitive);
    bool write_rows(Slot slot, const InstanceSpec& spec, const SurfaceKey& key);
    void write_material(MaterialSource& source);
    void update_effects(std::vector<Slot>& owners);
    bool update_skins(const Overrides& overrides);
    template <class Holds> void add_owners(std::vector<Slot>& owners, Holds holds) const;

    FlatScene& flat_;
    RowAllocator& rows_;
    GroupTable groups_;
    Slots<InstanceSource> instances_;
    SharedSlots<std::uint64_t, MaterialSource> materials_;
    SharedSlots<std::uint64_t, EffectSource> effects_;
    SharedSlots<const Skin*, SkinSource> skins_;
    std::unordered_map<Slot, EffectUser> effect_users_;
    Stamp now_ = 0;
    InstanceChanges changes_;
};

} // namespace burnish
