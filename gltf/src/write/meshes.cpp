#include "write/geometry_writer.hpp"
#include "write/write.hpp"

#include <algorithm>

namespace burnish::gltf {
namespace {

/// One primitive's material: its current one, or that of a variant.
struct MaterialAssignment {
    const Node* node;
    Appearance appearance;
    std::optional<Index> variant{};
    MaterialWriter::Written written{};
};

using MaterialAssignments = std::unordered_map<const Node*, std::vector<MaterialAssignment>>;

void add_assignments(const ExportList::Item& item, std::vector<MaterialAssignment>& assignments,
                     GltfWriter& writer) {
    assignments.push_back({item.node, Appearance::of(item.node->inherit(item.inherited))});
    if (!item.part || !item.part->variant_looks) {
        return;
    }
    for (Index variant = 0; variant < item.model->variants.size(); ++variant) {
        // A variant without a mapping shows the default, which is now whatever the node has.
        if (!item.part->variant_looks->contains(variant) && !item.model->variant) {
            continue;
        }
        const RenderState state =
            item.model->looks[item.part->look_in(variant)].apply_to(item.node->get_state());
        assignments.push_back({item.node, Appearance::of(item.inherited.compose(state)),
                               writer.intern("/extensions/KHR_materials_variants/variants",
                                             {{"name", item.model->variants[variant]}})});
    }
}

/// Materials are written in the order in which they were made, which for a model is that of its file.
MaterialAssignments write_materials(const ExportList& export_list, MaterialWriter& materials,
                                    GltfWriter& writer) {
    for (const Contents* model : export_list.models) {
        for (const std::string& name : model->variants) {
            writer.intern("/extensions/KHR_materials_variants/variants", {{"name", name}});
        }
    }
    MaterialAssignments assignments;
    std::vector<MaterialAssignment*> order;
    for (const ExportList::Entry& entry : export_list.entries) {
        for (const ExportList::Item& item : entry.primitives) {
            add_assignments(item, assignments[item.node], writer);
            for (MaterialAssignment& assignment : assignments[item.node]) {
                order.push_back(&assignment);
            }
        }
    }
    std::ranges::stable_sort(order, {}, [](const MaterialAssignment* assignment) {
        return assignment->appearance.material->get_serial();
    });
    for (MaterialAssignment* assignment : order) {
        assignment->written = materials.write(assignment->appearance, *assignment->node);
    }
    return assignments;
}

bool colors_fit(const MeshData& mesh) {
    return std::ranges::all_of(mesh.colors,
                               [](const glm::vec4& color) { return color == glm::clamp(color, 0.0f, 1.0f); });
}

Json write_primitive(const std::vector<MaterialAssignment>& assignments, std::size_t morph_targets,
                     GeometryWriter& geometry) {
    const MeshData* mesh = assignments.front().node->get_mesh()->get_data().get();
    std::size_t uv_sets = 0;
    std::map<Index, Index> material_of_variant;
    for (const MaterialAssignment& assignment : assignments) {
        uv_sets = std::max(uv_sets, assignment.written.uv_sets);
        if (const std::optional<std::size_t> uv_set = assignment.written.tangent_uv_set) {
            mesh = &geometry.with_tangents(*mesh, *uv_set);
        }
        if (assignment.variant) {
            material_of_variant.emplace(*assignment.variant, assignment.written.index);
        }
    }
    Json primitive = geometry.write(*mesh, uv_sets, morph_targets);
    primitive["material"] = assignments.front().written.index;
    for (const auto& [variant, material] : material_of_variant) {
        at_pointer(primitive, "/extensions/KHR_materials_variants/mappings")
            .push_back({{"material", material}, {"variants", Json::array({variant})}});
    }
    return primitive;
}

/// What all these have in common: the value if they are equal, else the members that all objects agree on.
Json common_part(const std::vector<Json>& values) {
    Json common = values.front();
    for (const Json& value : values) {
        if (value == common) {
            continue;
        }
        Json kept;
        for (const auto& member : common.items()) {
            if (common.is_object() && value.contains(member.key()) && value[member.key()] == member.value()) {
                kept[member.key()] = member.value();
            }
        }
        common = std::move(kept);
    }
    return common;
}

/// The extras that all primitives share go to their mesh, where other tools look for them.
void write_mesh_extras(const ExportList::Entry& entry, Json& mesh) {
    std::vector<Json> extras;
    for (const ExportList::Item& item : entry.primitives) {
        const std::string& text = item.node->get_mesh()->get_extras();
        extras.push_back(text.empty() ? Json() : Json::parse(text));
    }
    const Json common = common_part(extras);
    if (!common.is_null()) {
        mesh["extras"] = common;
    }
    for (std::size_t i = 0; i < extras.size(); ++i) {
        if (extras[i] == common || extras[i].is_null()) {
            continue;
        }
        for (const auto& member : common.items()) {
            extras[i].erase(member.key());
        }
        mesh["primitives"][i]["extras"] = extras[i];
    }
}

} // namespace

void write_meshes(const ExportList& export_list, MaterialWriter& materials, GltfWriter& writer) {
    const MaterialAssignments assignments = write_materials(export_list, materials, writer);
    GeometryWriter geometry(writer);
    for (Index index = 0; index < export_list.entries.size(); ++index) {
        const ExportList::Entry& entry = export_list.entries[index];
        if (entry.primitives.empty()) {
            continue;
        }
        const Node& first = *entry.primitives.front().node;
        // A leaf that the loader made knows how many targets its whole mesh has.
        std::size_t morph_targets = entry.primitives.front().part ? first.get_morph_weights().size() : 0;
        for (const ExportList::Item& item : entry.primitives) {
            morph_targets = std::max(morph_targets, item.node->get_mesh()->get_data()->morph_targets.size());
        }
        Json mesh;
        if (entry.primitives.front().part && !first.get_name().empty()) {
            mesh["name"] = first.get_name();
        }
        for (const ExportList::Item& item : entry.primitives) {
            if (!colors_fit(*item.node->get_mesh()->get_data())) {
                writer.warn_of_loss(*item.node, "vertex colours outside 0 to 1, which are clamped");
            }
            mesh["primitives"].push_back(write_primitive(assignments.at(item.node), morph_targets, geometry));
        }
        write_mesh_extras(entry, mesh);
        const Index written = writer.intern("/meshes", std::move(mesh));

        Json& node = writer.at("/nodes")[index];
        node["mesh"] = written;
        if (morph_targets > 0) {
            Numbers weights = first.get_morph_weights();
            weights.resize(morph_targets);
            node["weights"] = to_json(weights, true);
        }
    }
}

} // namespace burnish::gltf
