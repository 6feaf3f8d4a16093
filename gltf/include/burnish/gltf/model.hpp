#pragma once

#include <burnish/core/camera.hpp>
#include <burnish/core/light.hpp>
#include <burnish/core/node.hpp>
#include <burnish/shading/pbr_material.hpp>

#include <cstddef>
#include <memory>
#include <string>
#include <variant>
#include <vector>

namespace burnish {

namespace gltf {
struct Contents;
}

/// One of a file's scenes, cameras or animations: the first with a name, or by its number from 0.
using NameOrIndex = std::variant<int, std::string>;

struct Animation {
    std::string name;
    int index = 0;
    float duration = 0; ///< Seconds until its last key.
};

/// One part of a blend.
struct WeightedAnimation {
    NameOrIndex animation;
    float time = 0; ///< Seconds.
    float weight = 1;
};

/// A glTF file's metadata.
struct AssetInfo {
    std::string generator;
    std::string copyright;
    std::vector<std::string> extensions;
    std::vector<std::string> scenes; ///< Their names, which may be empty.
};

/// A scene of a glTF file. Each of the file's nodes is a node below this one. Each primitive, camera and
/// light is a leaf below that, and only leaves carry attributes.
class Model final : public Node {
public:
    /// For the loader.
    Model(std::string name, std::unique_ptr<gltf::Contents> contents);
    ~Model() override;

    /// In the file's order. Edits to them show in the next frame.
    std::vector<std::shared_ptr<PbrMaterial>> get_materials() const;
    const std::vector<std::shared_ptr<Camera>>& get_cameras() const;
    const std::vector<std::shared_ptr<Light>>& get_lights() const;
    std::vector<Animation> get_animations() const;
    const std::vector<std::string>& get_variants() const;
    /// What the load repaired or skipped.
    const std::vector<std::string>& get_warnings() const;
    const AssetInfo& get_asset() const;

    /// A name is the camera's own or its node's. Throws `NotFoundError`, listing the choices.
    std::shared_ptr<Camera> find_camera(const NameOrIndex& camera) const;
    const Animation& find_animation(const NameOrIndex& animation) const;
    /// The variant's index in `get_variants()`.
    int find_variant(const NameOrIndex& variant) const;

    /// Sets what the animation drives to its value at `time` seconds, and puts back what the last pose
    /// drove. Outside its keys an animation holds still. Throws `NotFoundError`, listing the choices.
    Model& pose(const NameOrIndex& animation, float time);
    /// As `pose`, with the weighted mean of several poses. What the weights leave of 1 goes to the rest pose,
    /// and weights that sum to more are scaled down. If it throws, nothing has changed.
    Model& blend(const std::vector<WeightedAnimation>& animations);
    /// Puts back the file's own values for what the last pose drove.
    Model& clear_pose();

    /// Gives each primitive its material and maps in that variant of KHR_materials_variants.
    Model& set_variant(const NameOrIndex& variant);
    Model& clear_variant();

    /// `clone()`, as a `Model`. It is posed apart from this one, and shares its meshes and materials.
    std::shared_ptr<Model> copy() const { return std::static_pointer_cast<Model>(clone()); }
    /// A copy that stands where this model does in the world, and has materials of its own, so that posing it
    /// changes nothing here.
    std::shared_ptr<Model> detached_copy() const;

    /// For the exporter.
    const gltf::Contents& contents() const { return *contents_; }

private:
    std::shared_ptr<Node> clone_own() const override;
    void relink(const Copies& copies) override;

    std::unique_ptr<gltf::Contents> contents_;
};

} // namespace burnish
