#pragma once

#include "scene/flat_scene.hpp"

#include <unordered_set>

#include <burnish/core/light.hpp>
#include <burnish/core/node.hpp>
#include <burnish/core/skin.hpp>

#include <vector>

namespace burnish {

/// Where each part of a flat scene came from. The pointers hold only while the root's structure stamp has
/// not risen: until then, the graph keeps everything here alive.
struct Sources {
    static constexpr std::uint32_t none = ~0U;

    /// A visible node. They lie in the order of a walk.
    struct NodeSource {
        const Node* node;
        std::uint32_t parent;
        std::uint32_t subtree_end; ///< The index after its last descendant.
        std::uint32_t drawable = none;
        std::uint32_t pose_row = none;
        std::uint32_t skin = none;
        bool is_shell = false; ///< Then it stands for its parent's node a second time.
        float margin = 0;      ///< Metres by which effects may move a vertex.
        glm::mat4 world{1};
    };
    struct TextureSource {
        const Texture* texture;
        StageMode mode;
    };
    struct GroupSource {
        const Mesh* mesh;
        std::vector<TextureSource> textures;
    };
    struct MaterialSource {
        const PbrMaterial* material;
        std::uint32_t row;
        bool shapes_shadows = false; ///< Whether its alpha or transmission counts.
    };
    struct EffectsSource {
        std::uint32_t node;
        std::uint32_t row;
        std::vector<AppliedEffect> effects;
    };
    struct SkinSource {
        const Skin* skin;
        std::uint32_t row;
        std::vector<std::uint32_t> nodes{};
        std::vector<glm::mat4> joints{};
    };
    struct LightSource {
        const Light* light;
        std::uint32_t node;
    };

    std::vector<NodeSource> nodes;
    std::vector<GroupSource> groups;
    std::vector<MaterialSource> materials;
    std::vector<EffectsSource> effect_users;
    std::unordered_set<const Effect*> effects;
    std::vector<SkinSource> skins;
    std::vector<LightSource> lights; ///< Sorted by kind.
};

/// Walks the graph, groups its nodes into groups and gives out rows. It writes what follows from the
/// structure, and leaves every value that can change without it to the extractor.
Sources flatten(const Node& root, const Node* casters, FlatScene& flat);

/// The only part of a renderer that reads a scene. It keeps one flat scene up to date, and visits only what
/// has changed.
class Extractor {
public:
    /// If `casters` is not null, only that subtree casts shadows.
    void update(const Node& root, const Node* casters);

    FlatScene& flat() { return flat_; }

private:
    bool structure_changed(const Node& root, Stamp seen) const;
    void update_materials(Stamp seen);
    /// Each returns whether a drawable has moved or changed its shape.
    bool update_groups(Stamp seen);
    bool update_effects(Stamp seen);
    bool update_nodes(const Node& root, Stamp seen);
    bool update_skins();
    void update_lights();
    void update_instance(const Sources::NodeSource& source);

    FlatScene flat_;
    Sources sources_;
    std::uint64_t casters_serial_ = 0;
    Stamp seen_ = 0; ///< 0 until an update has finished.
};

} // namespace burnish
