#include <burnish/gltf/model.hpp>

#include "model/blend.hpp"
#include "model/choose.hpp"
#include "model/contents.hpp"

#include <burnish/core/detail/in_place.hpp>
#include <burnish/core/detail/require.hpp>
#include <burnish/shading/pbr_material_attrib.hpp>

#include <algorithm>

namespace burnish {
namespace {

void show_variant(gltf::Contents& contents, std::optional<gltf::Index> variant) {
    for (const gltf::Part& part : contents.parts) {
        const std::shared_ptr<Node> node = part.node.lock();
        if (node && part.variant_looks) {
            node->set_state(contents.looks[part.look_in(variant)].apply_to(node->get_state()));
        }
    }
    contents.variant = variant;
}

/// Puts back what the last pose's clips drove, except for those that are about to drive it again.
void begin_pose(gltf::Contents& contents, std::set<gltf::Index> clips) {
    for (const gltf::Index clip : contents.posed_clips) {
        if (!clips.contains(clip)) {
            drive(contents, contents.clips[clip], &gltf::Channel::rest);
        }
    }
    contents.posed_clips = std::move(clips);
}

} // namespace

Model::Model(std::string name, std::unique_ptr<gltf::Contents> contents)
    : Node(std::move(name)), contents_(std::move(contents)) {}

Model::~Model() = default;

std::vector<std::shared_ptr<PbrMaterial>> Model::get_materials() const {
    std::vector<std::shared_ptr<PbrMaterial>> materials;
    for (const gltf::Look& look : contents_->looks) {
        materials.push_back(look.material);
    }
    if (!contents_->uses_default_look) {
        materials.pop_back();
    }
    return materials;
}

std::vector<Animation> Model::get_animations() const {
    std::vector<Animation> animations;
    for (const gltf::Clip& clip : contents_->clips) {
        animations.push_back(clip.animation);
    }
    return animations;
}

const std::vector<std::shared_ptr<Camera>>& Model::get_cameras() const { return contents_->cameras; }
const std::vector<std::shared_ptr<Light>>& Model::get_lights() const { return contents_->lights; }
const std::vector<std::string>& Model::get_variants() const { return contents_->variants; }
const std::vector<std::string>& Model::get_warnings() const { return contents_->warnings; }
const AssetInfo& Model::get_asset() const { return contents_->asset; }

std::shared_ptr<Camera> Model::find_camera(const NameOrIndex& camera) const {
    std::vector<std::string> names;
    for (const std::shared_ptr<Camera>& each : contents_->cameras) {
        const Node* holder = each->parent_link();
        names.push_back(holder && camera == NameOrIndex(holder->get_name()) ? holder->get_name()
                                                                            : each->get_name());
    }
    return contents_->cameras[gltf::choose("camera", camera, names)];
}

const Animation& Model::find_animation(const NameOrIndex& animation) const {
    std::vector<std::string> names;
    for (const gltf::Clip& clip : contents_->clips) {
        names.push_back(clip.animation.name);
    }
    return contents_->clips[gltf::choose("animation", animation, names)].animation;
}

Model& Model::pose(const NameOrIndex& animation, float time) {
    detail::require_finite("time", time);
    const std::size_t clip = find_animation(animation).index;
    begin_pose(*contents_, {clip});
    drive(*contents_, contents_->clips[clip],
          [time](const gltf::Channel& channel) { return channel.track.sample(time); });
    return *this;
}

Model& Model::blend(const std::vector<WeightedAnimation>& animations) {
    std::vector<gltf::WeightedClip> clips;
    std::set<gltf::Index> posed;
    for (const auto& [animation, time, weight] : animations) {
        const gltf::Index clip = find_animation(animation).index;
        detail::require_finite("time", time);
        if (detail::require_within("weight", weight, 0) > 0) {
            clips.push_back({clip, time, weight});
            posed.insert(clip);
        }
    }
    begin_pose(*contents_, std::move(posed));
    drive_blend(*contents_, std::move(clips));
    return *this;
}

Model& Model::clear_pose() {
    begin_pose(*contents_, {});
    return *this;
}

int Model::find_variant(const NameOrIndex& variant) const {
    return static_cast<int>(gltf::choose("variant", variant, contents_->variants));
}

Model& Model::set_variant(const NameOrIndex& variant) {
    show_variant(*contents_, find_variant(variant));
    return *this;
}

Model& Model::clear_variant() {
    show_variant(*contents_, std::nullopt);
    return *this;
}

std::shared_ptr<Model> Model::detached_copy() const {
    std::shared_ptr<Model> copy = std::static_pointer_cast<Model>(detail::clone_in_place(*this));
    std::map<std::shared_ptr<PbrMaterial>, std::shared_ptr<const PbrMaterialAttrib>> replacements;
    for (gltf::Look& look : copy->contents_->looks) {
        const std::shared_ptr<PbrMaterial> shared = std::exchange(look.material, look.material->clone());
        replacements[shared] = PbrMaterialAttrib::create(look.material);
    }
    for (const std::shared_ptr<Node>& node : copy->walk()) {
        if (const auto found = replacements.find(get_material(*node)); found != replacements.end()) {
            node->set_attrib(found->second, node->get_state().find(typeid(PbrMaterialAttrib))->priority);
        }
    }
    return copy;
}

std::shared_ptr<Node> Model::clone_own() const {
    return std::make_shared<Model>("", std::make_unique<gltf::Contents>(*contents_));
}

// Nodes that were moved out of the model are not cloned, and the clone drops its references to them.
void Model::relink(const Copies& copies) {
    const auto copy_of = [&](const std::shared_ptr<Node>& node) {
        const auto found = copies.find(node.get());
        return found == copies.end() ? nullptr : found->second;
    };
    const auto relink_all = [&]<class Class>(std::vector<std::shared_ptr<Class>>& nodes) {
        for (std::shared_ptr<Class>& node : nodes) {
            node = std::static_pointer_cast<Class>(copy_of(node));
        }
        std::erase(nodes, nullptr);
    };
    relink_all(contents_->cameras);
    relink_all(contents_->lights);
    for (gltf::Part& part : contents_->parts) {
        part.node = copy_of(part.node.lock());
    }
    for (std::vector<std::weak_ptr<Node>>& group : contents_->groups) {
        for (std::weak_ptr<Node>& node : group) {
            node = copy_of(node.lock());
        }
    }
}

} // namespace burnish
