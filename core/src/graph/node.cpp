// A node's own values and attributes.
#include <burnish/core/node.hpp>

#include <burnish/core/detail/require.hpp>
#include <burnish/core/skin.hpp>

#include <limits>

namespace burnish {

Node::Node(std::string name)
    : subtree_stamp_(get_stamp()), structure_stamp_(get_stamp()), own_structure_stamp_(get_stamp()),
      name_(std::move(name)) {}

std::shared_ptr<Node> Node::create(std::string name, std::shared_ptr<Mesh> mesh) {
    std::shared_ptr<Node> node(new Node(std::move(name)));
    node->mesh_ = std::move(mesh);
    return node;
}

void Node::raise_upward(Stamp Node::* stamp) {
    const Stamp now = get_stamp();
    for (Node* node = this; node && node->*stamp < now; node = node->parent_) {
        node->*stamp = now;
    }
}

void Node::values_changed() {
    touch();
    raise_upward(&Node::subtree_stamp_);
}

void Node::children_changed() {
    values_changed();
    raise_upward(&Node::structure_stamp_);
}

void Node::structure_changed() {
    children_changed();
    own_structure_stamp_ = get_stamp();
}

Node& Node::set_name(std::string name) {
    name_ = std::move(name);
    return *this;
}

std::uint32_t Node::get_id() const {
    return static_cast<std::uint32_t>((get_serial() - 1) % std::numeric_limits<std::uint32_t>::max() + 1);
}

Node& Node::set_label(std::optional<std::uint32_t> label) {
    label_ = label;
    structure_changed();
    return *this;
}

Node& Node::set_visible(bool visible) {
    if (std::exchange(visible_, visible) != visible) {
        structure_changed();
    }
    return *this;
}

Node& Node::set_casts_shadow(bool casts_shadow) {
    casts_shadow_ = casts_shadow;
    structure_changed();
    return *this;
}

Node& Node::set_mesh(std::shared_ptr<Mesh> mesh) {
    mesh_ = std::move(mesh);
    structure_changed();
    return *this;
}

Node& Node::set_skin(std::shared_ptr<const Skin> skin) {
    detail::require(!skin || skin->joints.size() == skin->inverse_bind_matrices.size(),
                    "a skin needs one inverse bind matrix for each joint");
    skin_ = std::move(skin);
    structure_changed();
    return *this;
}

Node& Node::set_morph_weights(std::vector<float> weights) {
    detail::require_all_within("morph_weights", weights, -detail::unbounded, detail::unbounded);
    morph_weights_ = std::move(weights);
    values_changed();
    return *this;
}

Node& Node::set_state(RenderState state) {
    state_ = std::move(state);
    structure_changed();
    return *this;
}

Node& Node::set_override(RenderState state) {
    override_ = std::move(state);
    structure_changed();
    return *this;
}

RenderState Node::get_net_state() const {
    std::vector<const Node*> path;
    for (const Node* node = this; node; node = node->parent_) {
        path.push_back(node);
    }
    RenderState state;
    while (!path.empty()) {
        state = path.back()->inherit(state);
        path.pop_back();
    }
    return state;
}

std::shared_ptr<Texture> Node::get_texture(EnumOrName<StageMode> mode) const {
    const auto textures = get_attrib<TextureAttrib>();
    const TextureBinding* binding = textures ? textures->find(mode) : nullptr;
    return binding ? binding->texture : nullptr;
}

namespace {

/// The node's priority for a class of attribute, so that editing the attribute does not reset it.
template <class Attrib> int priority_in(const RenderState& state) {
    const PrioritizedAttrib* entry = state.find(typeid(Attrib));
    return entry ? entry->priority : 0;
}

} // namespace

Node& Node::set_texture(const TextureStage& stage, std::shared_ptr<Texture> texture, int priority) {
    const auto textures = get_attrib<TextureAttrib>();
    const TextureBinding binding{stage, std::move(texture), priority};
    return set_attrib(textures ? textures->with_texture(binding) : TextureAttrib::create({binding}),
                      priority_in<TextureAttrib>(state_));
}

Node& Node::clear_texture(EnumOrName<StageMode> mode) {
    const auto textures = get_attrib<TextureAttrib>();
    return textures ? set_attrib(textures->without_texture(mode), priority_in<TextureAttrib>(state_)) : *this;
}

Node& Node::set_uv_transform(std::optional<EnumOrName<StageMode>> mode, const UvTransform& transform) {
    const auto matrices = get_attrib<TexMatrixAttrib>();
    const glm::mat3 matrix = transform.matrix();
    return set_attrib(matrices ? matrices->with_matrix(mode, matrix) : TexMatrixAttrib::create(mode, matrix),
                      priority_in<TexMatrixAttrib>(state_));
}

} // namespace burnish
