// A renderer that has followed a scene through random edits must draw what a new one draws.
// --gtest_random_seed=N tries other edits.
#include <burnish/burnish.hpp>

#include <gmock/gmock.h>

#include <cstring>
#include <map>
#include <numeric>
#include <random>

namespace burnish {
namespace {

/// The edits that specialise shaders come in groups, since every combination of them is a program to compile.
struct EditGroups {
    const char* name;
    bool lights = false;
    bool transparency = false;
    bool textures = false;
    bool deformation = false;
    bool effects = false;
    /// For groups in combination: every shape is unlit and has a transformed map, and one effect is used.
    bool few_programs = false;
};

std::ostream& operator<<(std::ostream& stream, const EditGroups& groups) { return stream << groups.name; }

/// Shapes before a wall that takes their shadows. Every shape has a random pose, so that no two surfaces
/// coincide and the picture does not depend on the order of opaque draws.
class RandomScene {
public:
    RandomScene(const EditGroups& groups, unsigned seed) : groups_(groups), rng_(seed) {
        scene_->set_environment(nullptr).set_shadows({.map_size = 64});
        camera_->set_position({0, 0, 6});
        const auto wall = scene_->add(Node::create("wall", Mesh::plane(7)));
        wall->set_position({0, 0, -2}).set_euler(0, 90).set_casts_shadow(false);
        sun_->set_intensity(2).set_casts_shadow(true).set_euler(20, -20);
        (groups.lights ? *shapes_ : *scene_).add(sun_);
        set_material(*scene_->add(shapes_), new_material());
        for (int i = 0; i < 3; ++i) {
            materials_.push_back(new_material());
            meshes_.push_back(Mesh::create(shape()));
            textures_.push_back(Texture::create(texels()));
        }
        if (groups.few_programs) {
            shapes_->set_texture(StageMode::MODULATE, textures_[0]).set_uv_transform({}, {.rotation = 30});
        }
        create_effects();
        list_edits();
    }

    const Scene& scene() const { return *scene_; }

    Frame draw(Renderer& renderer, const Scene& scene) const {
        return renderer.render(scene, *camera_,
                               {.size = 48,
                                .outputs = {Output::COLOR, Output::DEPTH, Output::ID, Output::LABEL},
                                .quality = Quality::FAST,
                                .time = time_});
    }

    /// Makes the edits between two frames, and returns their names. Most frames have one, since an edit that
    /// invalidates much would hide another's failure to invalidate.
    std::string edit() {
        log_.clear();
        while (shapes_->walk().size() < 6) {
            log_ += " [refill]";
            add_shape(*shapes_);
        }
        for (int count = happens(0.7f) ? 1 : below(7); count > 0; --count) {
            // Nodes that are out of the scene are edited too.
            edit_node(*any_under(!parked_.empty() && happens(0.1f) ? *any_of(parked_) : *shapes_));
        }
        return log_;
    }

private:
    using Nodes = std::vector<std::shared_ptr<Node>>;

    float between(float low, float high) { return std::uniform_real_distribution(low, high)(rng_); }
    bool happens(float probability) { return between(0, 1) < probability; }
    int below(std::size_t count) { return static_cast<int>(rng_() % count); }
    glm::vec3 triple(float low, float high) {
        return {between(low, high), between(low, high), between(low, high)};
    }
    template <class T> T any_of(const std::vector<T>& items) { return items[below(items.size())]; }
    std::shared_ptr<Node> any_under(Node& root) { return any_of(root.walk()); }
    bool is_root(const Node& node) const { return &node == shapes_.get() || !node.parent_link(); }

    /// Those among the shapes that satisfy the predicate.
    template <class Predicate> Nodes nodes_where(Predicate predicate) {
        Nodes nodes = shapes_->walk();
        std::erase_if(nodes, [&](const auto& node) { return !predicate(*node); });
        return nodes;
    }

    /// Adds an edit to those that are drawn from.
    void offer(const char* name, std::function<void(Node&)> edit, int weight = 1) {
        edits_.insert(edits_.end(), weight, {name, std::move(edit)});
    }

    /// For an edit that suits few nodes, and so chooses among those.
    template <class Predicate>
    void offer_where(const char* name, Predicate suits, const std::function<void(Node&)>& edit,
                     int weight = 1) {
        const auto choose_and_edit = [this, suits, edit](Node&) {
            if (const Nodes nodes = nodes_where(suits); !nodes.empty()) {
                edit(*any_of(nodes));
            }
        };
        offer(name, choose_and_edit, weight);
    }

    void edit_node(Node& node) {
        const auto& [name, apply] = edits_[below(edits_.size())];
        log_ += " [" + name + "]";
        apply(node);
    }

    std::shared_ptr<PbrMaterial> new_material() {
        const auto material = PbrMaterial::create();
        material->set_base_color({triple(0.2f, 1), 1}).set_emissive(triple(0, 0.1f));
        material->set_shading_model(groups_.few_programs ? ShadingModel::UNLIT : ShadingModel::STANDARD);
        if (groups_.textures) { // Maps then shape shadows and AOVs too.
            material->set_alpha_mode(AlphaMode::MASK).set_alpha_cutoff(0.3f);
        }
        return material;
    }

    MeshData shape() {
        const float size = between(0.3f, 0.6f);
        const int segments = 5 + below(6);
        return *(happens(0.5f) ? Mesh::sphere(size, segments) : Mesh::torus(size, size / 2, segments))
                    ->get_data();
    }

    /// With two joints, and morph targets that carry it well outside its bounds at rest.
    MeshData deformable_shape() {
        MeshData data = shape();
        const std::size_t count = data.positions.size();
        std::vector<glm::vec4> weights;
        for (const glm::vec3& position : data.positions) {
            const float share = glm::clamp(0.5f + position.y, 0.0f, 1.0f);
            weights.emplace_back(share, 1 - share, 0, 0);
        }
        data.joint_sets = {{std::vector(count, glm::u16vec4(0, 1, 0, 0)), weights}};
        for (int targets = 1 + below(6); targets > 0; --targets) {
            data.morph_targets.push_back({.positions = std::vector(count, triple(-0.7f, 0.7f))});
        }
        return data;
    }

    Image texels() {
        Image image(2 << below(3), 4, PixelType::UINT8);
        std::ranges::generate(image.values<std::uint8_t>(), [&] { return below(256); });
        return image;
    }

    /// One in ten lands outside the view.
    void place(Node& node) {
        const glm::vec3 angles = triple(-180, 180);
        node.set_euler(angles.x, angles.y, angles.z);
        node.set_world_position(triple(-1.6f, 1.6f) * glm::vec3(happens(0.1f) ? 3 : 1, 1, 0.7f));
    }

    void add_shape(Node& parent) {
        Node& node = *parent.add(Node::create("", happens(0.6f) ? any_of(meshes_) : Mesh::create(shape())));
        place(node);
        if (groups_.deformation && happens(0.5f)) {
            node.set_mesh(Mesh::create(deformable_shape())).set_skin(new_skin());
        }
    }

    void create_effects() {
        effects_ = {Effect::create("sway", {.params = {{"amount", 0.5f}},
                                            .vertex = "v.position.x += params.amount * cos(globals.time);",
                                            .margin = "amount"}),
                    Effect::create("holes", {.params = {{"amount", 0.5f}, {"map", textures_[0]}},
                                             .clip = "if (texture(params.map, s.uv + globals.time).r <"
                                                     "    params.amount - 0.3) discard;",
                                             .surface = "s.base_color.g *= params.amount;"})};
    }

    void list_edits() {
        list_pose_edits();
        list_graph_edits();
        list_visibility_edits();
        list_mesh_edits();
        list_material_edits();
        list_shadow_edits();
        for (const auto& [is_wanted, list] : {std::pair(groups_.lights, &RandomScene::list_light_edits),
                                              {groups_.transparency, &RandomScene::list_transparency_edits},
                                              {groups_.textures, &RandomScene::list_texture_edits},
                                              {groups_.deformation, &RandomScene::list_deformation_edits},
                                              {groups_.effects, &RandomScene::list_effect_edits}}) {
            if (is_wanted) { // Twice, since the edits above get their turns in every group.
                (this->*list)();
                (this->*list)();
            }
        }
    }

    void list_pose_edits() {
        offer(
            "move",
            [this](Node& node) {
                is_root(node) ? void(node.set_position(triple(-0.3f, 0.3f))) : place(node);
            },
            2);
        offer("scale or mirror", [this](Node& node) {
            const float handedness = happens(0.5f) ? -1 : 1;
            node.set_scale(triple(0.8f, 1.25f) * glm::vec3(handedness, 1, 1));
        });
        offer("move the scene", [this](Node&) { scene_->set_position(triple(-0.2f, 0.2f)); });
        offer("move the camera", [this](Node&) {
            const glm::vec3 turn = triple(-40, 40);
            camera_->orbit({0, 0, 0}, turn.x, turn.y, 6);
        });
    }

    void list_graph_edits() {
        const auto is_child = [this](const Node& node) { return !is_root(node); };
        offer("add", [this](Node& node) { add_shape(node); }, 2);
        offer_where("destroy", is_child, [](Node& node) { node.detach(); });
        offer_where("re-parent", is_child, [this](Node& node) {
            const auto subtree = node.detach();
            any_under(*shapes_)->add(subtree);
        });
        offer_where("take out of the scene", is_child,
                    [this](Node& node) { parked_.push_back(node.detach()); });
        offer(
            "put back into the scene",
            [this](Node&) {
                if (!parked_.empty()) {
                    const auto chosen = parked_.begin() + below(parked_.size());
                    any_under(*shapes_)->add(*chosen);
                    parked_.erase(chosen);
                }
            },
            2);
        offer("label", [this](Node& node) {
            node.set_label(happens(0.7f) ? std::optional<std::uint32_t>(below(1000)) : std::nullopt);
        });
    }

    void list_visibility_edits() {
        const auto is_hidden = [](const Node& node) { return !node.get_visible(); };
        offer("hide", [this](Node& node) { node.set_visible(is_root(node)); });
        offer_where("show", is_hidden, [](Node& node) { node.set_visible(true); }, 2);
        offer_where("under a hidden node", is_hidden, [this](Node& node) { edit_node(*any_under(node)); }, 3);
    }

    void list_mesh_edits() {
        const auto has_mesh = [](const Node& node) { return node.get_mesh() != nullptr; };
        offer("set mesh", [this](Node& node) { node.set_mesh(happens(0.8f) ? any_of(meshes_) : nullptr); });
        offer_where("update all of a mesh", has_mesh, [this](Node& node) {
            Mesh& mesh = *node.get_mesh();
            mesh.update(mesh.get_data()->joint_sets.empty() ? shape() : deformable_shape());
        });
        offer_where("update a mesh's positions", has_mesh, [this](Node& node) {
            MeshData data = *node.get_mesh()->get_data();
            std::vector positions(data.positions.begin(), data.positions.end());
            const glm::vec3 shift = triple(-0.4f, 0.4f);
            for (glm::vec3& position : positions) {
                position += shift;
            }
            data.positions = std::move(positions);
            node.get_mesh()->update(std::move(data));
        });
    }

    void list_material_edits() {
        offer(
            "set material",
            [this](Node& node) { set_material(node, happens(0.7f) ? any_of(materials_) : new_material()); },
            2);
        offer_where(
            "clear material", [this](const Node& node) { return !is_root(node) && get_material(node); },
            [](Node& node) { set_material(node, nullptr); });
        offer("edit material", [this](Node&) {
            const float alpha = between(0.3f, 1);
            any_of(materials_)->set_base_color({triple(0.2f, 1), alpha}).set_roughness(between(0.3f, 1));
        });
        offer("override material", [this](Node& node) {
            const bool keep_textures = groups_.few_programs || happens(0.5f);
            override_material(node, any_of(materials_), keep_textures);
        });
        offer_where(
            "clear override", [](const Node& node) { return !node.get_override().empty(); },
            [](Node& node) { node.clear_override(); });
        offer("colour scale", [this](Node& node) {
            const float alpha = groups_.transparency && happens(0.3f) ? between(0.4f, 0.9f) : 1;
            happens(0.7f) ? node.set_attrib(ColorScaleAttrib::create({triple(0.5f, 1), alpha}))
                          : node.clear_attrib<ColorScaleAttrib>();
        });
        offer("shell", [this](Node& node) {
            happens(0.4f) ? node.set_attrib(ShellAttrib::create(presets::flat({triple(0, 1), 0.3f})))
                          : node.clear_attrib<ShellAttrib>();
        });
    }

    // Switching shadows off doubles the lit programs, so it belongs to the group of the lights.
    void list_shadow_edits() {
        offer("stop casting", [this](Node& node) { node.set_casts_shadow(is_root(node)); });
        offer_where(
            "cast", [](const Node& node) { return !node.get_casts_shadow(); },
            [](Node& node) { node.set_casts_shadow(true); }, 2);
        offer("shadow settings", [this](Node&) {
            ShadowSettings settings = scene_->get_shadows();
            settings.enabled = !groups_.lights || happens(0.7f);
            switch (below(3)) {
            case 0: settings.map_size = 32 << below(3); break;
            case 1: settings.strength = between(0.5f, 1); break;
            default: settings.bias = between(0.5f, 4);
            }
            scene_->set_shadows(settings);
        });
        offer("shadow casters", [this](Node& node) {
            scene_->set_shadow_casters(happens(0.25f) ? node.shared_from_this() : nullptr);
        });
        offer("turn the sun", [this](Node&) {
            const glm::vec3 turn = triple(-40, 40);
            sun_->set_euler(turn.x, turn.y);
        });
    }

    void aim(Node& light) {
        light.set_world_position(triple(-1.5f, 1.5f) + glm::vec3(0, 0, 3)).look_at(triple(-1, 1));
    }

    void edit_light(Light& light) {
        LightValues values = light.get_values();
        switch (below(values.kind == LightKind::DIRECTIONAL ? 2 : 5)) {
        case 0: values.color = triple(0.2f, 1); break;
        case 1: values.intensity *= between(0.6f, 1.5f); break;
        case 2: values.range = happens(0.7f) ? std::optional(between(2, 8)) : std::nullopt; break;
        case 3: values.decay = between(1, 2); break;
        default: values.inner_angle = between(0, 20), values.outer_angle = between(20, 60);
        }
        light.set_values(values);
    }

    void list_light_edits() {
        const auto is_light = [](const Node& node) { return dynamic_cast<const Light*>(&node) != nullptr; };
        offer(
            "add light",
            [this](Node& node) {
                const auto kind = static_cast<LightKind>(below(enum_count<LightKind>));
                const float intensity = kind == LightKind::DIRECTIONAL ? 0.7f : 8;
                aim(node.add(Light::create({.kind = kind, .intensity = intensity}))
                        ->set_casts_shadow(happens(0.5f)));
            },
            5);
        offer_where("remove light", is_light, [](Node& light) { light.detach(); }, 2);
        offer_where(
            "hide or show light", is_light, [](Node& light) { light.set_visible(!light.get_visible()); }, 2);
        offer_where("move light", is_light, [this](Node& light) { aim(light); }, 3);
        offer_where(
            "edit light", is_light, [this](Node& light) { edit_light(dynamic_cast<Light&>(light)); }, 6);
        offer_where(
            "light's shadow", is_light,
            [](Node& light) { light.set_casts_shadow(!light.get_casts_shadow()); }, 3);
    }

    void list_transparency_edits() {
        offer(
            "alpha mode",
            [this](Node&) {
                any_of(materials_)->set_alpha_mode(static_cast<AlphaMode>(below(enum_count<AlphaMode>)));
            },
            4);
        offer(
            "alpha",
            [this](Node&) {
                PbrMaterial& material = *any_of(materials_);
                material.set_base_color({glm::vec3(material.get_base_color()), between(0, 1)});
            },
            4);
        offer("alpha cutoff", [this](Node&) { any_of(materials_)->set_alpha_cutoff(between(0, 1)); }, 2);
        offer(
            "cull",
            [this](Node& node) {
                node.set_attrib(CullFaceAttrib::create(static_cast<CullMode>(below(enum_count<CullMode>))));
            },
            2);
    }

    void list_texture_edits() {
        const auto is_textured = [](const Node& node) {
            return node.get_texture(StageMode::MODULATE) != nullptr;
        };

        offer(
            "set texture",
            [this](Node& node) {
                node.set_texture(StageMode::MODULATE,
                                 happens(0.7f) ? any_of(textures_) : Texture::create(texels()));
            },
            5);
        offer_where(
            "clear texture", is_textured,
            [this](Node& node) {
                if (!is_root(node)) {
                    node.clear_texture(StageMode::MODULATE);
                }
            },
            2);
        offer_where(
            "update texture", is_textured,
            [this](Node& node) { node.get_texture(StageMode::MODULATE)->update(texels()); }, 3);
        offer_where("texture options", is_textured, [this](Node& node) {
            node.get_texture(StageMode::MODULATE)
                ->set_options({.color_space = happens(0.5f) ? ColorSpace::LINEAR : ColorSpace::SRGB});
        });
        offer(
            "set UV transform",
            [this](Node& node) { node.set_uv_transform({}, {.rotation = between(0, 90)}); }, 3);
        const auto is_transformed = [](const Node& node) {
            return node.get_attrib<TexMatrixAttrib>() != nullptr;
        };
        offer_where(
            "animate UV transform", is_transformed,
            [this](Node& node) { node.set_uv_transform({}, {.offset = triple(0, 1)}); }, 3);
        offer_where("clear UV transform", is_transformed, [this](Node& node) {
            if (!is_root(node)) {
                node.clear_attrib<TexMatrixAttrib>();
            }
        });
    }

    /// Any node may be a joint, so joints get hidden, re-parented, taken out of the scene and destroyed.
    std::shared_ptr<const Skin> new_skin() {
        auto skin = std::make_shared<Skin>();
        for (int joint = 0; joint < 2; ++joint) {
            std::shared_ptr<Node> node = any_under(*shapes_);
            if (happens(0.6f)) { // A bare joint, which moves no mesh but through the skin.
                node = happens(0.7f) ? node->add(Node::create()) : parked_.emplace_back(Node::create());
            }
            skin->joints.push_back(node);
            skin->inverse_bind_matrices.emplace_back(1)[3] = glm::vec4(triple(-0.5f, 0.5f), 1);
        }
        return skin;
    }

    void list_deformation_edits() {
        const auto is_deformable = [](const Node& node) {
            return node.get_mesh() && !node.get_mesh()->get_data()->joint_sets.empty();
        };
        const auto is_skinned = [](const Node& node) { return node.get_skin() != nullptr; };
        // These meshes are not shared, since two nodes with one mesh and one skin would coincide.
        offer(
            "set deformable mesh", [this](Node& node) { node.set_mesh(Mesh::create(deformable_shape())); },
            4);
        offer_where(
            "set skin", is_deformable,
            [this, is_skinned](Node& node) {
                const Nodes skinned = nodes_where(is_skinned);
                node.set_skin(!skinned.empty() && happens(0.4f) ? any_of(skinned)->get_skin() : new_skin());
            },
            4);
        offer_where("clear skin", is_skinned, [](Node& node) { node.set_skin(nullptr); });
        offer_where(
            "on a joint", is_skinned,
            [this](Node& node) {
                if (const auto joint = any_of(node.get_skin()->joints).lock()) {
                    happens(0.7f) ? place(*joint) : edit_node(*joint);
                }
            },
            8);
        offer_where(
            "morph weights", is_deformable,
            [this](Node& node) {
                std::vector<float> weights(below(node.get_mesh()->get_data()->morph_targets.size() + 1));
                std::ranges::generate(weights, [&] { return happens(0.3f) ? 0 : between(-1, 1); });
                node.set_morph_weights(std::move(weights));
            },
            5);
    }

    void list_effect_edits() {
        const auto has_effects = [](const Node& node) {
            const auto attrib = node.get_attrib<EffectAttrib>();
            return attrib && !attrib->get_effects().empty();
        };
        const auto effect_of = [this](const Node& node) {
            return any_of(node.get_attrib<EffectAttrib>()->get_effects()).effect;
        };
        offer(
            "add effect",
            [this](Node& node) { add_effect(node, groups_.few_programs ? effects_[1] : any_of(effects_)); },
            4);
        offer_where(
            "remove effect", has_effects, [=](Node& node) { remove_effect(node, *effect_of(node)); }, 2);
        offer_where(
            "override parameter", has_effects,
            [=, this](Node& node) {
                const float amount = between(0, 1.2f);
                add_effect(node, effect_of(node), {{"amount", amount}});
            },
            2);
        offer_where("reset parameter", has_effects,
                    [=](Node& node) { reset_effect(node, *effect_of(node)); });
        offer(
            "edit parameter", [this](Node&) { any_of(effects_)->set_param("amount", between(0, 1.2f)); }, 3);
        offer(
            "swap effect's texture",
            [this](Node&) {
                effects_[1]->set_param("map", happens(0.3f) ? any_of(textures_) : Texture::create(texels()));
            },
            2);
        offer("update effect's texture", [this](Node&) {
            std::get<std::shared_ptr<Texture>>(effects_[1]->get_param("map"))->update(texels());
        });
        offer("time", [this](Node&) { time_ = between(0, 6); }, 3);
    }

    EditGroups groups_;
    std::mt19937 rng_;
    std::vector<std::pair<std::string, std::function<void(Node&)>>> edits_;
    std::string log_;

    std::shared_ptr<Scene> scene_ = Scene::create();
    std::shared_ptr<Node> shapes_ = Node::create("shapes");
    std::shared_ptr<Light> sun_ = DirectionalLight::create();
    std::shared_ptr<Camera> camera_ = Camera::perspective();
    float time_ = 0;
    Nodes parked_; ///< Subtrees that have been taken out of the scene.

    // What several nodes may share.
    std::vector<std::shared_ptr<PbrMaterial>> materials_;
    std::vector<std::shared_ptr<Mesh>> meshes_;
    std::vector<std::shared_ptr<Texture>> textures_;
    std::vector<std::shared_ptr<Effect>> effects_;
};

/// A copy whose nodes, vertices and maps no renderer has cached. Drawing it stands in for a new renderer,
/// which would compile every program again.
std::shared_ptr<Scene> uncached_copy(const Scene& scene) {
    const auto copy_of = [](const auto& array) { return std::vector(array.begin(), array.end()); };
    auto copy = std::static_pointer_cast<Scene>(scene.clone());
    for (const auto& node : copy->walk()) {
        if (node->get_mesh()) {
            MeshData data = *node->get_mesh()->get_data();
            data.positions = copy_of(data.positions);
            data.indices = copy_of(data.indices);
            data.normals = copy_of(data.normals);
            data.uvs[0].coordinates = copy_of(data.uvs[0].coordinates);
            node->set_mesh(Mesh::create(std::move(data)));
        }
        if (const auto texture = node->get_texture(StageMode::MODULATE)) {
            node->set_texture(StageMode::MODULATE,
                              Texture::create(texture->get_image()->get_pixels(), texture->get_options()));
        }
    }
    return copy;
}

/// The ids of a scene's nodes, parents first, after the background's.
std::vector<std::uint32_t> ids_of(const Scene& scene) {
    std::vector<std::uint32_t> ids{0};
    traverse(scene, 0, [&](const Node& node, int) {
        ids.push_back(node.get_id());
        return std::optional(0);
    });
    return ids;
}

/// Replaces the ids in a frame of `copy` with those of the nodes that were copied.
void restore_ids(const Frame& frame, const Scene& copy, const Scene& original) {
    std::map<std::uint32_t, std::uint32_t> originals;
    std::ranges::transform(ids_of(copy), ids_of(original), std::inserter(originals, originals.end()),
                           [](std::uint32_t from, std::uint32_t to) { return std::pair(from, to); });
    Image ids = frame.get_id();
    for (std::uint32_t& id : ids.values<std::uint32_t>()) {
        id = originals.at(id);
    }
}

/// Colours may differ by one level, since lights may be summed in another order.
testing::AssertionResult frames_match(const Frame& actual, const Frame& expected) {
    for (const Output output : actual.get_outputs()) {
        const double tolerance = output == Output::COLOR ? 1 : 1e-4;
        const Image& a = actual.get(output);
        const Image& b = expected.get(output);
        if (std::memcmp(a.bytes().data(), b.bytes().data(), a.bytes().size()) == 0) {
            continue;
        }
        const int differences = with_value_type(a.get_type(), [&]<class T>(T) {
            return std::transform_reduce(
                a.values<T>().begin(), a.values<T>().end(), b.values<T>().begin(), 0, std::plus(),
                [&](double x, double y) { return std::abs(x - y) <= tolerance ? 0 : 1; });
        });
        if (differences > 0) {
            return testing::AssertionFailure()
                   << differences << " values of " << to_string(output) << " differ";
        }
    }
    return testing::AssertionSuccess();
}

class LongLivedRenderer : public testing::TestWithParam<EditGroups> {};

TEST_P(LongLivedRenderer, WhatItKeepsBetweenFramesNeverShows) {
    constexpr int frame_count = 200;
    Renderer renderer;
    RandomScene subject(GetParam(), testing::GTEST_FLAG(random_seed));
    const Scene& scene = subject.scene();
    Frame kept = subject.draw(renderer, scene);
    int changes = 0;
    for (int frame = 0; frame < frame_count; ++frame) {
        const std::string edits = subject.edit();
        const Frame previous = std::exchange(kept, subject.draw(renderer, scene));
        changes += frames_match(kept, previous) ? 0 : 1;

        const auto copy = uncached_copy(scene);
        const Frame expected = subject.draw(renderer, *copy);
        restore_ids(expected, *copy, scene);
        ASSERT_TRUE(frames_match(kept, expected)) << "in frame " << frame << ", after" << edits;
    }
    Renderer unused;
    EXPECT_TRUE(frames_match(kept, subject.draw(unused, scene)));
    EXPECT_GT(changes, frame_count / 4) << "too few edits show for the test to find anything";
}

INSTANTIATE_TEST_SUITE_P(Edits, LongLivedRenderer,
                         testing::Values(EditGroups{.name = "Lights", .lights = true},
                                         EditGroups{.name = "Transparency", .transparency = true},
                                         EditGroups{.name = "Textures", .textures = true},
                                         EditGroups{.name = "Deformation", .deformation = true},
                                         EditGroups{.name = "Effects", .effects = true},
                                         EditGroups{.name = "Mixed",
                                                    .textures = true,
                                                    .deformation = true,
                                                    .effects = true,
                                                    .few_programs = true}),
                         testing::PrintToStringParamName());

} // namespace
} // namespace burnish
