#pragma once
/// A model's data besides its nodes: materials, variants, animations and metadata.

#include "check/document.hpp"

#include <functional>
#include <map>
#include <set>

namespace burnish::gltf {

/// A glTF material: a `PbrMaterial`, and the maps that nodes carry for it.
struct Look {
    std::shared_ptr<PbrMaterial> material;
    std::vector<TextureBinding> maps{};
    std::map<StageMode, UvTransform> uv_transforms{};

    /// `state` with its material, maps and UV transforms replaced by this look's.
    RenderState apply_to(const RenderState& state) const;
};

/// A leaf node that draws one glTF primitive. The indices refer to `Contents::looks`.
struct Part {
    std::weak_ptr<Node> node;
    Index look = 0;
    std::shared_ptr<const std::map<Index, Index>> variant_looks{}; ///< Null if no variant changes it.

    Index look_in(std::optional<Index> variant) const;
};

struct Channel {
    Target target; ///< For a material, its index is that of a look.
    Track track;
    Numbers rest; ///< The file's own value.
    /// For a node's field, the animated nodes: an index into `Contents::groups`, which channels share.
    Index group = 0;
};

struct Clip {
    Animation animation;
    std::vector<Channel> channels;
};

struct Contents {
    AssetInfo asset;
    std::vector<std::string> warnings;
    std::vector<Look> looks; ///< The last is glTF's default material.
    bool uses_default_look = false;
    std::vector<Part> parts;
    std::vector<std::shared_ptr<Camera>> cameras;
    std::vector<std::shared_ptr<Light>> lights;
    std::vector<std::string> variants;
    std::vector<Clip> clips;
    std::vector<std::vector<std::weak_ptr<Node>>> groups;

    std::optional<Index> variant;
    std::set<Index> posed_clips;
};

/// Calls `visit` with each living node that the channel drives, or once with null if it drives a material.
template <class Visit> void for_each_driven(const Contents& contents, const Channel& channel, Visit visit) {
    if (!channel.target.node_field()) {
        visit(static_cast<Node*>(nullptr));
        return;
    }
    for (const std::weak_ptr<Node>& member : contents.groups[channel.group]) {
        if (const std::shared_ptr<Node> node = member.lock()) {
            visit(node.get());
        }
    }
}

/// Sets animated values in a model's nodes and materials.
class PoseWriter {
public:
    explicit PoseWriter(Contents& contents) : contents_(contents) {}

    /// `node` is as `for_each_driven` gives it.
    void set(const Target& target, Node* node, const Numbers& value);
    /// Passes the UV transforms that were set on to the nodes that show them.
    void finish();

private:
    Contents& contents_;
    std::map<Index, std::set<StageMode>> moved_maps_; ///< By the index of the look.
};

/// Sets the target of each channel to `value_of` it.
void drive(Contents& contents, const Clip& clip, const std::function<Numbers(const Channel&)>& value_of);

} // namespace burnish::gltf
