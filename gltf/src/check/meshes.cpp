#include "check/check.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace burnish::gltf {
namespace {

/// Reads the attributes of a primitive, or of one of its morph targets.
class AttributeChecker {
public:
    AttributeChecker(Element element, std::uint64_t vertices, const Document& document)
        : element_(std::move(element)), vertices_(vertices), document_(document) {}

    /// Returns whether the attribute is there.
    bool add(const std::string& name, std::size_t min_width, std::size_t max_width) {
        const Element reference = element_[name];
        if (!reference) {
            return false;
        }
        const Index index = found_[name] = accessor_of_width(reference, document_, min_width, max_width);
        if (const std::uint64_t count = document_.accessors[index].count; count != vertices_) {
            reference.fail("has {} elements, and POSITION has {}", count, vertices_);
        }
        return true;
    }

    Attributes result() && { return std::move(found_); }

private:
    Element element_;
    std::uint64_t vertices_;
    const Document& document_;
    Attributes found_;
};

void require_whole_numbers(const Element& reference, const Document& document) {
    const Index index = reference.index(document.accessors.size(), "accessors");
    if (document.accessors[index].format.type == ComponentType::FLOAT) {
        reference.fail("needs whole numbers, and accessors[{}] holds floats", index);
    }
}

Format& format_of(const Element& reference, Document& document) {
    return document.accessors[reference.integer()].format;
}

void normalize_colors(const Element& reference, Document& document) {
    Format& format = format_of(reference, document);
    if ((format.type == ComponentType::UINT8 || format.type == ComponentType::UINT16) && !format.normalized) {
        reference.warn("holds whole numbers without `normalized`, and is read as if it were set");
        format.normalized = true;
    }
}

Attributes check_vertices(const Element& element, std::uint64_t vertices, Document& document) {
    AttributeChecker checker(element, vertices, document);
    checker.add("POSITION", 3, 3);
    checker.add("NORMAL", 3, 3);
    checker.add("TANGENT", 3, 4);
    if (checker.add("COLOR_0", 3, 4)) {
        normalize_colors(element["COLOR_0"], document);
    }
    for (const std::string& name : element.keys()) {
        if (name.starts_with("TEXCOORD_")) {
            if (checker.add(name, 2, 4) && format_of(element[name], document).width > 2) {
                element[name].warn("has more than two numbers for each vertex, and the rest are ignored");
            }
        }
    }
    for (int set = 0; checker.add(fmt::format("JOINTS_{}", set), 4, 4); ++set) {
        require_whole_numbers(element[fmt::format("JOINTS_{}", set)], document);
        if (!checker.add(fmt::format("WEIGHTS_{}", set), 4, 4)) {
            element.fail("has JOINTS_{0} without WEIGHTS_{0}", set);
        }
    }
    return std::move(checker).result();
}

Attributes check_morph_target(const Element& element, std::uint64_t vertices, const Document& document) {
    AttributeChecker checker(element, vertices, document);
    for (const std::string& name : element.keys()) {
        if (name == "POSITION" || name == "NORMAL" || name == "TANGENT") {
            checker.add(name, 3, 3);
        } else if (name.starts_with("TEXCOORD_") || name == "COLOR_0") {
            element[name].warn("is ignored: only positions, normals and tangents are morphed");
        }
    }
    return std::move(checker).result();
}

Draco check_draco(const Element& element, const Document& document) {
    Draco draco{element["bufferView"].index(document.views.size(), "bufferViews"), {}};
    for (const std::string& name : element["attributes"].keys()) {
        draco.ids[name] = element["attributes"][name].integer(0, 0x7FFFFFFF);
    }
    return draco;
}

void check_materials_of(const Element& element, const Document& document, Primitive& primitive) {
    const Index fallback = document.materials.size() - 1;
    primitive.material = element["material"].optional_index(fallback, "materials").value_or(fallback);
    for (const Element& mapping : element.extension("KHR_materials_variants")["mappings"].items()) {
        for (const Element& variant : mapping["variants"].items()) {
            primitive.variant_materials[variant.index(document.variants.size(), "variants")] =
                mapping["material"].index(fallback, "materials");
        }
    }
}

Primitive check_primitive(const Element& element, Document& document) {
    const std::uint64_t vertices =
        document.accessors[accessor_of_width(element["attributes"]["POSITION"], document, 3, 3)].count;
    Primitive primitive{.path = element.path(),
                        .attributes = check_vertices(element["attributes"], vertices, document)};
    if (const Element indices = element["indices"]) {
        primitive.indices = accessor_of_width(indices, document, 1, 1);
        require_whole_numbers(indices, document);
    }
    if (const Element mode = element["mode"]) {
        primitive.mode = static_cast<PrimitiveMode>(mode.index(enum_count<PrimitiveMode>, "modes"));
    }
    for (const Element& target : element["targets"].items()) {
        primitive.targets.push_back(check_morph_target(target, vertices, document));
    }
    if (const Element draco = element.extension("KHR_draco_mesh_compression")) {
        primitive.draco = check_draco(draco, document);
    }
    check_materials_of(element, document, primitive);
    return primitive;
}

/// A `Mesh` is one primitive, and holds the extras of both levels.
std::string merge_extras(const std::string& of_mesh, const std::string& of_primitive) {
    if (!of_mesh.starts_with('{') || !of_primitive.starts_with('{')) {
        return of_primitive.empty() ? of_mesh : of_primitive;
    }
    nlohmann::json merged = nlohmann::json::parse(of_mesh);
    merged.update(nlohmann::json::parse(of_primitive));
    return merged.dump();
}

MeshSource check_mesh(const Element& element, Document& document, LoadBudget& budget) {
    const std::string extras = element.extras();
    MeshSource mesh{.name = element["name"].text_or_empty()};
    std::size_t targets = 0;
    for (const Element& primitive : element["primitives"].items()) {
        if (!primitive["attributes"]["POSITION"]) {
            primitive.warn("has no POSITION, and is not drawn");
            continue;
        }
        Primitive& checked = mesh.primitives.emplace_back(check_primitive(primitive, document));
        targets = std::max(targets, checked.targets.size());
        budget.decoded_bytes.take(2 * extras.size(), checked.path); // Each primitive has copies.
        checked.extras = merge_extras(extras, primitive.extras());
    }
    for (const Element& weight : element["weights"].items()) {
        mesh.weights.push_back(weight.number());
    }
    mesh.weights.resize(targets);
    return mesh;
}

} // namespace

void check_meshes(const Element& root, Document& document, LoadBudget& budget) {
    for (const Element& mesh : root["meshes"].items()) {
        document.meshes.push_back(check_mesh(mesh, document, budget));
    }
}

} // namespace burnish::gltf
