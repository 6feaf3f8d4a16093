#include "write/geometry_writer.hpp"
#include "write/write.hpp"

#include <algorithm>

namespace burnish::gltf {
namespace {

/// How one primitive looks: as it is now, or in a variant.
struct Outfit {
    const Node* node;
    Appearance appearance;
    std::optional<Index> variant{};
    MaterialWriter::Written written{};
};

using Outfits = std::unordered_map<const Node*, std::vector<Outfit>>;

void add_outfits(const Outline::Item& item, std::vector<Outfit>& outfits, Draft& draft) {
    outfits.push_back({item.node, Appearance::of(item.node->inherit(item.inherited))});
    if (!item.part || !item.part->variant_looks) {
        return;
    }
    for (Index variant = 0; variant < item.model->variants.size(); ++variant) {
        // A variant without a mapping shows the default, which is now whatever the node has.
        if (!item.part->variant_looks->contains(variant) && !item.model->variant) {
            continue;
        }
        const RenderState state =
            item.model->looks[item.part->look_in(variant)].dress(item.node->get_state());
        outfits.push_back({item.node, Appearance::of(item.inherited.compose(state)),
                           draft.intern("/extensions/KHR_materials_variants/variants",
                                        {{"name", item.model->variants[variant]}})});
    }
}

/// Materials are written in the order in which they were made, which for a model is that of its file.
Outfits write_materials(const Outline& outline, MaterialWriter& materials, Draft& draft) {
    for (const Contents* model : outline.models) {
        for (const std::string& name : model->variants) {
            draft.intern("/extensions/KHR_materials_variants/variants", {{"name", name}});
        }
    }
    Outfits outfits;
    std::vector<Outfit*> order;
    for (const Outline::Entry& entry : outline.entries) {
        for (const Outline::Item& item : entry.primitives) {
            add_outfits(item, outfits[item.node], draft);
            for (Outfit& outfit : outfits[item.node]) {
                order.push_back(&outfit);
            }
        }
    }
    std::ranges::stable_sort(order, {},
                             [](const Outfit* outfit) { return outfit->appearance.material->get_serial(); });
    for (Outfit* outfit : order) {
        outfit->written = materials.write(outfit->appearance, *outfit->node);
    }
    return outfits;
}

bool colors_fit(const MeshData& mesh) {
    return std::ranges::all_of(mesh.colors,
                               [](const glm::vec4& color) { return color == glm::clamp(color, 0.0f, 1.0f); });
}

Json write_primitive(const std::vector<Outfit>& outfits, std::size_t morph_targets,
                     GeometryWriter& geometry) {
    std::size_t uv_sets = 0;
    std::map<Index, Index> material_of_variant;
    for (const Outfit& outfit : outfits) {
        uv_sets = std::max(uv_sets, outfit.written.uv_sets);
        if (outfit.variant) {
            material_of_variant.emplace(*outfit.variant, outfit.written.index);
        }
    }
    Json primitive = geometry.write(*outfits.front().node->get_mesh()->get_data(), uv_sets, morph_targets);
    primitive["material"] = outfits.front().written.index;
    for (const auto& [variant, material] : material_of_variant) {
        at_pointer(primitive, "/extensions/KHR_materials_variants/mappings")
            .push_back({{"material", material}, {"variants", Json::array({variant})}});
    }
    return primitive;
}

} // namespace

void write_meshes(const Outline& outline, MaterialWriter& materials, Draft& draft) {
    const Outfits outfits = write_materials(outline, materials, draft);
    GeometryWriter geometry(draft);
    for (Index index = 0; index < outline.entries.size(); ++index) {
        const Outline::Entry& entry = outline.entries[index];
        if (entry.primitives.empty()) {
            continue;
        }
        const Node& first = *entry.primitives.front().node;
        // A leaf that the loader made knows how many targets its whole mesh has.
        std::size_t morph_targets = entry.primitives.front().part ? first.get_morph_weights().size() : 0;
        for (const Outline::Item& item : entry.primitives) {
            morph_targets = std::max(morph_targets, item.node->get_mesh()->get_data()->morph_targets.size());
        }
        Json mesh;
        if (entry.primitives.front().part && !first.get_name().empty()) {
            mesh["name"] = first.get_name();
        }
        for (const Outline::Item& item : entry.primitives) {
            if (!colors_fit(*item.node->get_mesh()->get_data())) {
                draft.lose(*item.node, "vertex colours outside 0 to 1, which are clamped");
            }
            mesh["primitives"].push_back(write_primitive(outfits.at(item.node), morph_targets, geometry));
        }
        const Index written = draft.intern("/meshes", std::move(mesh));

        Json& node = draft.at("/nodes")[index];
        node["mesh"] = written;
        if (morph_targets > 0) {
            Numbers weights = first.get_morph_weights();
            weights.resize(morph_targets);
            node["weights"] = to_json(weights, true);
        }
    }
}

} // namespace burnish::gltf
