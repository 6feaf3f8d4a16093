#include "model/contents.hpp"

#include <burnish/shading/pbr_material_attrib.hpp>

#include <algorithm>

namespace burnish::gltf {
namespace {

void drive_node(Node& node, const NodeField& field, std::optional<Index> morph_target, const Numbers& value) {
    if (!morph_target) {
        field.set(node, value);
        return;
    }
    Numbers weights = field.get(node);
    weights.resize(std::max(weights.size(), *morph_target + 1));
    weights[*morph_target] = value.front();
    field.set(node, weights);
}

void drive_factor(PbrMaterial& material, const FactorField& field, const Numbers& value) {
    if (field.applies_to(material)) {
        field.set(material, value);
    }
}

} // namespace

RenderState Look::apply_to(const RenderState& state) const {
    RenderState applied =
        with_material(state.without_attrib<TextureAttrib>().without_attrib<TexMatrixAttrib>(), material);
    if (!maps.empty()) {
        applied = applied.with_attrib(TextureAttrib::create(maps));
    }
    std::shared_ptr<const TexMatrixAttrib> matrices;
    for (const auto& [mode, transform] : uv_transforms) {
        matrices = matrices ? matrices->with_matrix(mode, transform.matrix())
                            : TexMatrixAttrib::create(mode, transform.matrix());
    }
    return matrices ? applied.with_attrib(matrices) : applied;
}

Index Part::look_in(std::optional<Index> variant) const {
    return variant && variant_looks && variant_looks->contains(*variant) ? variant_looks->at(*variant) : look;
}

void PoseWriter::set(const Target& target, Node* node, const Numbers& value) {
    if (const NodeField* field = target.node_field()) {
        drive_node(*node, *field, target.morph_target, value);
    } else if (const auto* uv = std::get_if<UvProperty>(&target.property)) {
        uv->field->set(contents_.looks[target.index].uv_transforms[uv->map->mode], value);
        moved_maps_[target.index].insert(uv->map->mode);
    } else {
        drive_factor(*contents_.looks[target.index].material, *std::get<const FactorField*>(target.property),
                     value);
    }
}

void PoseWriter::finish() {
    if (moved_maps_.empty()) {
        return;
    }
    for (const Part& part : contents_.parts) {
        const auto moved = moved_maps_.find(part.look_in(contents_.variant));
        const std::shared_ptr<Node> node = part.node.lock();
        if (!node || moved == moved_maps_.end()) {
            continue;
        }
        for (const StageMode mode : moved->second) {
            node->set_uv_transform(mode, contents_.looks[moved->first].uv_transforms[mode]);
        }
    }
}

void drive(Contents& contents, const Clip& clip, const std::function<Numbers(const Channel&)>& value_of) {
    PoseWriter writer(contents);
    for (const Channel& channel : clip.channels) {
        const Numbers value = value_of(channel);
        for_each_driven(contents, channel, [&](Node* node) { writer.set(channel.target, node, value); });
    }
    writer.finish();
}

} // namespace burnish::gltf
