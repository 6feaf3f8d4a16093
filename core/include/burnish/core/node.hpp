#pragma once

#include <burnish/core/bounds.hpp>
#include <burnish/core/editable.hpp>
#include <burnish/core/extras.hpp>
#include <burnish/core/mesh.hpp>
#include <burnish/core/render_state.hpp>
#include <burnish/core/texture_attribs.hpp>
#include <burnish/core/transform.hpp>

#include <concepts>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace burnish {

struct Skin;

/// A place in the scene graph, which may draw one mesh. A node owns its children and not its parent.
/// Space is right-handed with +Y up, lengths are in metres and angles in degrees. A setter that throws
/// `std::invalid_argument` has changed nothing. No operation recurses, so a graph may be of any depth.
class Node : public Editable, public std::enable_shared_from_this<Node>, public HasExtras {
public:
    static std::shared_ptr<Node> create(std::string name = {}, std::shared_ptr<Mesh> mesh = nullptr);
    ~Node() override;

    const std::string& get_name() const { return name_; }
    Node& set_name(std::string name);

    /// Unique and never 0. The `id` output holds it.
    std::uint32_t get_id() const;

    /// Your number for segmentation. A node without one is drawn with its nearest ancestor's, else 0.
    std::optional<std::uint32_t> get_label() const { return label_; }
    Node& set_label(std::optional<std::uint32_t> label);

    /// Both switch off the whole subtree.
    bool get_visible() const { return visible_; }
    Node& set_visible(bool visible);
    bool get_casts_shadow() const { return casts_shadow_; }
    Node& set_casts_shadow(bool casts_shadow);

    // What it draws

    const std::shared_ptr<Mesh>& get_mesh() const { return mesh_; }
    Node& set_mesh(std::shared_ptr<Mesh> mesh);

    /// A skinned mesh follows its joints, and ignores this node's own transform.
    const std::shared_ptr<const Skin>& get_skin() const { return skin_; }
    Node& set_skin(std::shared_ptr<const Skin> skin);

    /// One for each of the mesh's morph targets. Missing ones are 0.
    const std::vector<float>& get_morph_weights() const { return morph_weights_; }
    Node& set_morph_weights(std::vector<float> weights);

    // Where it is, relative to its parent

    const glm::vec3& get_position() const { return transform_.position; }
    Node& set_position(const glm::vec3& position);
    /// The same in doubles, for map and Earth-centred coordinates. The node keeps these.
    const glm::dvec3& get_precise_position() const { return position_; }
    Node& set_precise_position(const glm::dvec3& position);
    const glm::quat& get_rotation() const { return transform_.rotation; }
    /// The quaternion is normalised. Note that glm's constructor takes w first.
    Node& set_rotation(const glm::quat& rotation);
    /// Turns about Y, then about the new X, then about the new Z.
    Node& set_euler(float yaw, float pitch = 0, float roll = 0);
    const glm::vec3& get_scale() const { return transform_.scale; }
    Node& set_scale(const glm::vec3& scale);
    Node& set_scale(float scale) { return set_scale(glm::vec3(scale)); }
    const glm::mat4& get_matrix() const { return matrix_; }
    /// Any affine matrix. Its shear outlasts later changes of position, rotation and scale.
    Node& set_matrix(const glm::mat4& matrix);
    const Transform& get_transform() const { return transform_; }

    // Where it is in the world

    glm::mat4 get_world_matrix() const;
    Node& set_world_position(const glm::vec3& position);
    /// Points -Z at `target`.
    Node& look_at(const glm::vec3& target, const glm::vec3& up = {0, 1, 0});
    /// Tight on the subtree's visible, posed vertices.
    std::optional<Bounds> bounds() const;

    // The graph

    std::shared_ptr<Node> get_parent() const;
    std::vector<std::shared_ptr<Node>> get_children() const;

    /// Returns the child. Throws if it has a parent already, or is an ancestor of this node.
    template <std::derived_from<Node> Child> std::shared_ptr<Child> add(std::shared_ptr<Child> child) {
        append(child);
        return child;
    }

    /// Takes this node from its parent, if it has one, and returns it.
    std::shared_ptr<Node> detach();

    /// This node and all below it, parents first.
    std::vector<std::shared_ptr<Node>> walk();
    /// The first node of `walk()` with that name, else the first that matches it as a glob. Throws
    /// `NotFoundError`, which suggests near names.
    std::shared_ptr<Node> find(std::string_view name);
    std::vector<std::shared_ptr<Node>> find_all(std::string_view glob);

    /// Copies the subtree. Meshes, materials and textures are shared, and skins follow the copied joints.
    std::shared_ptr<Node> clone() const;

    /// Links for walking the graph without touching reference counts. Each may be null.
    const Node* parent_link() const { return parent_; }
    const Node* first_child_link() const { return first_child_.get(); }
    const Node* next_sibling_link() const { return next_sibling_.get(); }

    // Attributes

    const RenderState& get_state() const { return state_; }
    Node& set_state(RenderState state);
    /// The state with everything that it inherits.
    RenderState get_net_state() const;
    /// The net state, given the parent's.
    RenderState inherit(const RenderState& parent_net_state) const {
        return parent_net_state.compose(override_).compose(state_);
    }

    Node& set_attrib(std::shared_ptr<const RenderAttrib> attrib, int priority = 0) {
        return set_state(state_.with_attrib(std::move(attrib), priority));
    }
    template <class Attrib> std::shared_ptr<const Attrib> get_attrib() const {
        return state_.get_attrib<Attrib>();
    }
    template <class Attrib> Node& clear_attrib() { return set_state(state_.without_attrib<Attrib>()); }

    /// A second state that acts as if it were set just above this node, so that it can be taken away
    /// again with nothing lost. `override_material` uses it.
    Node& set_override(RenderState state);
    const RenderState& get_override() const { return override_; }
    Node& clear_override() { return set_override({}); }

    /// The node's own texture for a mode, or null.
    std::shared_ptr<Texture> get_texture(EnumOrName<StageMode> mode) const;
    Node& set_texture(const TextureStage& stage, std::shared_ptr<Texture> texture, int priority = 0);
    Node& clear_texture(EnumOrName<StageMode> mode);
    /// Without a mode, the transform serves every stage.
    Node& set_uv_transform(std::optional<EnumOrName<StageMode>> mode, const UvTransform& transform);

    // For renderers. `get_stamp()` covers the node's own values, such as its transform.

    /// The last edit of any kind, here or below.
    Stamp get_subtree_stamp() const { return subtree_stamp_; }
    /// The last edit, here or below, to what is drawn and how: children, mesh, skin, state, label or a
    /// switch.
    Stamp get_structure_stamp() const { return structure_stamp_; }
    /// The last such edit to this node itself, or its last change of parent. Its children do not count.
    Stamp get_own_structure_stamp() const { return own_structure_stamp_; }

protected:
    /// From each node of a subtree to its copy.
    using Copies = std::unordered_map<const Node*, std::shared_ptr<Node>>;

    explicit Node(std::string name);

    /// A new node of the same class, with the members that the class adds.
    virtual std::shared_ptr<Node> clone_own() const;
    /// Called on each copy once all exist, to redirect what it knows of other nodes.
    virtual void relink(const Copies& copies);

    void values_changed();

private:
    void append(std::shared_ptr<Node> child);
    void structure_changed();
    void children_changed();
    void raise_upward(Stamp Node::* stamp);
    Node& rebuild_matrix();

    // What a frame reads of a moved node comes first, to share cache lines.
    Stamp subtree_stamp_;
    Stamp structure_stamp_;
    Stamp own_structure_stamp_;
    Node* parent_ = nullptr;
    glm::mat4 matrix_{1};
    glm::dvec3 position_{0}; ///< The other two have it rounded.
    Transform transform_;

    // Children form a linked list, so that detaching one costs the same however many there are.
    std::shared_ptr<Node> first_child_;
    std::shared_ptr<Node> next_sibling_;
    Node* last_child_ = nullptr;
    Node* previous_sibling_ = nullptr;

    std::string name_;
    std::shared_ptr<Mesh> mesh_;
    std::shared_ptr<const Skin> skin_;
    std::vector<float> morph_weights_;
    RenderState state_;
    RenderState override_;
    std::optional<std::uint32_t> label_;
    bool visible_ = true;
    bool casts_shadow_ = true;
};

/// Visits a subtree, parents first. `visit(node, inherited)` returns what the node's children inherit,
/// or nothing to skip them.
template <class Inherited, class Visit> void traverse(const Node& root, Inherited from_above, Visit&& visit) {
    std::vector<Inherited> path{std::move(from_above)};
    const Node* node = &root;
    while (true) {
        std::optional<Inherited> passed_down = visit(*node, std::as_const(path.back()));
        if (passed_down && node->first_child_link()) {
            path.push_back(std::move(*passed_down));
            node = node->first_child_link();
            continue;
        }
        while (node != &root && !node->next_sibling_link()) {
            node = node->parent_link();
            path.pop_back();
        }
        if (node == &root) {
            return;
        }
        node = node->next_sibling_link();
    }
}

} // namespace burnish
