#pragma once

#include "scene/instance_table.hpp"

#include <burnish/core/detail/precise.hpp>
#include <burnish/core/light.hpp>

namespace burnish {

/// A record of each node that a renderer has reached, in the shape of the graph. It follows the stamps down
/// to the nodes that were edited, and assigns or removes the instances of those alone.
class GraphMirror {
public:
    struct PlacedLight {
        const Light* light;
        Slot record;
    };

    explicit GraphMirror(InstanceTable& instances) : instances_(instances) {}

    /// Reads the edits after `since`, and the records that were marked. If `casters` is not null, only that
    /// subtree casts shadows.
    void sync(const Node& root, const Node* casters, Stamp since);
    /// The origin and the overrides take effect at the next `sync`.
    void set_origin(const glm::dvec3& origin);
    void set_overrides(Overrides overrides);
    /// Makes the next `sync` read this record's node again.
    void mark_restructured(Slot record);
    /// Places the instances of the nodes that have moved, and of these records.
    void update_instances(std::span<const Slot> records);

    /// Whether a light has come or gone since the last `list`.
    bool has_new_lights() const { return has_new_lights_; }
    /// Lists the instances and the lights, in depth-first order.
    void list(std::vector<Slot>& instances, std::vector<PlacedLight>& lights);
    FlatLight flatten(const PlacedLight& placed) const;

private:
    struct Record {
        detail::Affine world{1};
        const Node* node = nullptr; ///< It dangles from the node's removal until its parent's next visit.
        std::uint64_t serial = 0;
        std::vector<Slot> children; ///< None while it is hidden.
        Slot parent = no_slot;
        std::array<Slot, 3> instances{no_slot, no_slot, no_slot}; ///< For the mesh, its shell and its edges.
        Leader number = no_leader;                                ///< The node's index in the overrides.
        bool is_visible = false;
        bool is_light = false;
        bool is_restructured = true;
        bool is_above_restructured = false;
    };
    /// What a node passes down. It is worked out only along the paths to restructured nodes.
    struct Inherited {
        RenderState state{};
        std::uint32_t label = 0;
        bool may_cast = true;
        bool is_among_casters = false;
        Leader leader = no_leader;
    };
    /// A node whose children are being visited.
    struct Parent {
        Slot record = no_slot;
        detail::Affine world{1};
        Inherited inherited{};
        bool has_moved = false;
        bool is_restructured = false;
        std::size_t next_child = 0;
    };

    Parent parent_of_root(const Node& root, bool has_new_casters) const;
    const NodeOverride& override_of(const Record& record) const;
    RenderState state_of(const Record& record, const RenderState& above) const;
    Inherited inherit(const Record& record, const Inherited& above) const;
    void visit(Slot index, const Parent& parent);
    void read_structure(Slot index, const Inherited& inherited);
    void remove_instances(Record& record);
    void match_children(Slot index);
    Slot add_record(const Node& node, Slot parent);
    /// Removes the record's instances and light, and all the records below it.
    void clear(Slot index);

    InstanceTable& instances_;
    Overrides overrides_;
    glm::dvec3 origin_{0};
    bool has_new_origin_ = false;
    Slots<Record> records_;
    Slot root_ = no_slot;
    std::uint64_t casters_serial_ = 0;
    Stamp since_ = 0;
    std::vector<Parent> path_; ///< In place of recursion, since a graph may be of any depth.
    std::vector<Slot> moved_;
    bool has_new_lights_ = false;
};

} // namespace burnish
