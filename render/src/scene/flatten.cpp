#include "scene/extractor.hpp"

#include <burnish/core/posing.hpp>
#include <burnish/core/shadow_catcher.hpp>
#include <burnish/shading/pbr_shader_generator.hpp>

#include <algorithm>
#include <string>
#include <unordered_map>

namespace burnish {
namespace {

template <class T> std::uint32_t count_of(const std::vector<T>& values) {
    return static_cast<std::uint32_t>(values.size());
}

template <class T> void append_bytes(std::string& bytes, const T& value) {
    static_assert(std::has_unique_object_representations_v<T>);
    bytes.append(reinterpret_cast<const char*>(&value),
                 sizeof(T)); // NOLINT(bugprone-sizeof-expression): T may be a pointer
}

Appearance catcher_appearance() {
    Appearance appearance = Appearance::of({});
    appearance.transparency = TransparencyMode::ALPHA;
    appearance.writes_depth = false;
    return appearance;
}

class Flattener {
public:
    Flattener(FlatScene& flat, const Node* casters) : flat_(flat), casters_(casters) {}

    Sources run(const Node& root) {
        flat_.groups.clear();
        flat_.drawables.clear();
        traverse(root, inherited_by(root),
                 [this](const Node& node, const Inherited& above) { return add_node(node, above); });
        for (std::size_t i = sources_.nodes.size(); i-- > 1;) {
            std::uint32_t& end = sources_.nodes[sources_.nodes[i].parent].subtree_end;
            end = std::max(end, sources_.nodes[i].subtree_end);
        }
        add_lights();
        flat_.blends = std::ranges::any_of(
            flat_.groups, [](const DrawGroup& group) { return is_blended(group.key.transparency); });
        flat_.reads_color = std::ranges::any_of(flat_.groups, reads_scene_color);
        flat_.reads_depth = std::ranges::any_of(flat_.groups, reads_scene_depth);
        flat_.shadows_follow_time = std::ranges::any_of(flat_.drawables, [&](const Instance& drawable) {
            return drawable.casts_shadow && flat_.groups[drawable.group].key.effects.needs.time;
        });
        flat_.rows.truncate(next_row_);
        return std::move(sources_);
    }

private:
    struct Inherited {
        RenderState state;
        std::uint32_t label = 0;
        std::uint32_t node = Sources::none;
        bool may_cast = true;
        bool is_among_casters = false;
    };

    static Inherited inherited_by(const Node& root) {
        const Node* labelled = root.parent_link();
        while (labelled && !labelled->get_label()) {
            labelled = labelled->parent_link();
        }
        return {.state = root.parent_link() ? root.parent_link()->get_net_state() : RenderState(),
                .label = labelled ? labelled->get_label().value_or(0) : 0};
    }

    std::uint32_t take_rows(std::size_t count) { return std::exchange(next_row_, next_row_ + count); }

    std::optional<Inherited> add_node(const Node& node, const Inherited& above) {
        if (!node.get_visible()) {
            return std::nullopt;
        }
        const std::uint32_t index = count_of(sources_.nodes);
        const auto* light = dynamic_cast<const Light*>(&node);
        Inherited here{node.inherit(above.state), node.get_label().value_or(above.label), index,
                       above.may_cast && (light || node.get_casts_shadow()),
                       above.is_among_casters || !casters_ || casters_ == &node};
        sources_.nodes.push_back({.node = &node, .parent = above.node, .subtree_end = index + 1});
        if (node.get_mesh()) {
            const Appearance appearance =
                typeid(node) == typeid(ShadowCatcher) ? catcher_appearance() : Appearance::of(here.state);
            add_drawable(node, appearance, here);
            if (appearance.shell) {
                add_shell(node, *appearance.shell, here);
            }
        }
        if (light) {
            sources_.lights.push_back({light, index});
        }
        return here;
    }

    void add_shell(const Node& node, const RenderState& state, const Inherited& owner) {
        const std::uint32_t index = count_of(sources_.nodes);
        sources_.nodes.push_back(
            {.node = &node, .parent = owner.node, .subtree_end = index + 1, .is_shell = true});
        add_drawable(node, Appearance::of(state), {.state = state, .node = index, .may_cast = false});
    }

    /// For the last of the nodes.
    void add_drawable(const Node& node, const Appearance& appearance, const Inherited& here) {
        Sources::NodeSource& source = sources_.nodes.back();
        const bool is_catcher = typeid(node) == typeid(ShadowCatcher);
        const MeshData& mesh = *node.get_mesh()->get_data();
        SurfaceKey key = PbrShaderGenerator::make_surface_key(appearance, mesh, is_skinned(node));
        key.catches_shadow = is_catcher;

        const std::vector<detail::Row> extras = detail::fixed_extra_rows(appearance, key);
        const std::uint32_t material_row = row_of(*appearance.material, key);
        const std::uint32_t row = take_rows(detail::row_count_of<detail::NodeRecord> + extras.size());
        flat_.rows.write(row, detail::rows_of(detail::NodeRecord{.material_row = material_row,
                                                                 .id = node.get_id(),
                                                                 .label = here.label,
                                                                 .color_scale = appearance.color_scale}));
        flat_.rows.write(row + detail::row_count_of<detail::NodeRecord>, extras);
        if (!appearance.effects.empty()) {
            sources_.effect_users.push_back(
                {here.node, take_rows(detail::param_rows(appearance.effects).size()), appearance.effects});
        }

        source.drawable = count_of(flat_.drawables);
        if (key.vertex.skinned || key.vertex.morphed_arrays > 0) {
            source.pose_row = take_rows(1 + mesh.morph_targets.size());
        }
        if (key.vertex.skinned) {
            source.skin = join_skin(*node.get_skin(), here.node);
        }
        flat_.drawables.push_back({.bounds = {},
                                   .group = group_of(*node.get_mesh(), appearance, key, source.is_shell),
                                   .row = row,
                                   .casts_shadow = here.may_cast && here.is_among_casters && !is_catcher &&
                                                   mesh.has_faces() &&
                                                   key.transparency != TransparencyMode::ADDITIVE});
    }

    std::uint32_t row_of(const PbrMaterial& material, const SurfaceKey& key) {
        const auto [entry, is_new] = materials_.try_emplace(&material, count_of(sources_.materials));
        if (is_new) {
            sources_.materials.push_back({&material, take_rows(detail::material_rows(material).size())});
        }
        Sources::MaterialSource& source = sources_.materials[entry->second];
        source.shapes_shadows |=
            key.alpha_mode != AlphaMode::OPAQUE || key.has(LobeKind::TRANSMISSION) || key.has_effects();
        return source.row;
    }

    std::uint32_t join_skin(const Skin& skin, std::uint32_t node) {
        const auto [entry, is_new] = skins_.try_emplace(&skin, count_of(sources_.skins));
        if (is_new) {
            sources_.skins.push_back({.skin = &skin, .row = take_rows(3 * (skin.joints.size() + 1))});
        }
        sources_.skins[entry->second].nodes.push_back(node);
        return entry->second;
    }

    void add_effects(std::span<const AppliedEffect> effects, Sources::GroupSource& source) {
        for (const AppliedEffect& applied : effects) {
            sources_.effects.insert(applied.effect.get());
            const std::vector<detail::EffectCode::Slot>& params = applied.effect->code()->params;
            for (std::size_t i = 0; i < params.size(); ++i) {
                if (params[i].type == detail::ParamType::TEXTURE) {
                    source.textures.push_back(
                        {std::get<std::shared_ptr<Texture>>(applied.value_of(i)).get(),
                         params[i].holds_color ? StageMode::EMISSION : StageMode::OCCLUSION});
                }
            }
        }
    }

    std::uint32_t group_of(const Mesh& mesh, const Appearance& appearance, const SurfaceKey& key,
                           bool is_shell) {
        Sources::GroupSource source{&mesh, {}};
        identity_.clear();
        for (const Map& map : appearance.maps) {
            const MapKey& map_key = key.maps.at(index_of(map.stage.mode));
            if (map_key.present && map_key.sampler == source.textures.size()) {
                source.textures.push_back({map.texture.get(), map.stage.mode});
            }
        }
        add_effects(appearance.effects, source);
        for (const Sources::TextureSource& texture : source.textures) {
            append_bytes(identity_, texture.texture);
        }
        append_bytes(identity_, is_shell);
        append_bytes(identity_, &mesh);
        append_bytes(identity_, key);
        append_bytes(identity_, appearance.cull);
        append_bytes(identity_, appearance.depth_test);
        append_bytes(identity_, appearance.writes_depth);

        const auto [entry, is_new] = groups_.try_emplace(identity_, count_of(flat_.groups));
        if (is_new) {
            flat_.groups.push_back({.mesh = nullptr,
                                    .key = key,
                                    .images = std::vector<SampledImage>(source.textures.size()),
                                    .cull = appearance.cull,
                                    .depth_test = appearance.depth_test,
                                    .writes_depth = appearance.writes_depth,
                                    .is_shell = is_shell,
                                    .effects = appearance.effect_stack()});
            sources_.groups.push_back(std::move(source));
        }
        return entry->second;
    }

    void add_lights() {
        const auto kind_of = [](const Sources::LightSource& source) {
            return static_cast<int>(source.light->get_values().kind);
        };
        std::ranges::stable_sort(sources_.lights, {}, kind_of);
        flat_.light_counts = glm::ivec3(0);
        for (const Sources::LightSource& source : sources_.lights) {
            ++flat_.light_counts[kind_of(source)];
        }
        flat_.light_row = take_rows(sources_.lights.size() * detail::row_count_of<detail::LightRecord>);
    }

    FlatScene& flat_;
    const Node* casters_;
    Sources sources_;
    std::uint32_t next_row_ = 0;
    std::unordered_map<const PbrMaterial*, std::uint32_t> materials_;
    std::unordered_map<const Skin*, std::uint32_t> skins_;
    std::unordered_map<std::string, std::uint32_t> groups_;
    std::string identity_; ///< The bytes that tell one group from another. A member, to keep its memory.
};

} // namespace

Sources flatten(const Node& root, const Node* casters, FlatScene& flat) {
    return Flattener(flat, casters).run(root);
}

} // namespace burnish
