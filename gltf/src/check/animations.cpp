// A core glTF channel is validated as its equivalent KHR_animation_pointer.
#include "check/check.hpp"

#include <algorithm>
#include <charconv>

namespace burnish::gltf {
namespace {

bool take_prefix(std::string_view& text, std::string_view prefix) {
    const bool matches = text.starts_with(prefix);
    text.remove_prefix(matches ? prefix.size() : 0);
    return matches;
}

/// Consumes an array index, such as "/12", from the front of a JSON pointer.
std::optional<Index> take_index(std::string_view& text) {
    Index index = 0;
    if (!text.starts_with('/')) {
        return std::nullopt;
    }
    const auto [end, error] = std::from_chars(text.data() + 1, text.data() + text.size(), index);
    if (error != std::errc()) {
        return std::nullopt;
    }
    text.remove_prefix(end - text.data());
    return index;
}

/// A channel's target and its number of components. A width of 0 means that there is nothing to animate.
struct Resolved {
    Target target;
    std::size_t width = 0;
};

std::size_t size_of(Collection collection, const Document& document) {
    switch (collection) {
    case Collection::NODES: return document.nodes.size();
    case Collection::MESHES: return document.meshes.size();
    case Collection::CAMERAS: return document.cameras.size();
    case Collection::LIGHTS: return document.lights.size();
    default: return document.materials.size() - 1;
    }
}

Resolved resolve_in_material(Target target, std::string_view pointer, const MaterialSource& source) {
    for (const FactorField& field : factor_fields()) {
        if (field.pointer == pointer && field.applies_to(*source.material)) {
            target.property = &field;
            return {target, field.get(*source.material).size()};
        }
    }
    for (const MapField& map : map_fields()) {
        std::string_view rest = pointer;
        if (!take_prefix(rest, map.pointer) || !take_prefix(rest, uv_transform_pointer)) {
            continue;
        }
        if (const auto field = std::ranges::find(uv_fields(), rest, &UvField::pointer);
            field != uv_fields().end()) {
            target.property = UvProperty{&map, &*field};
            return {target, field->get({}).size()};
        }
    }
    return {};
}

Resolved resolve_in_node(Target target, std::string_view pointer, const Document& document) {
    for (const NodeField& field : node_fields()) {
        std::string_view rest = pointer;
        if (field.collection != target.collection || !take_prefix(rest, field.pointer)) {
            continue;
        }
        target.property = &field;
        if (field.width > 0) {
            return {target, rest.empty() ? field.width : 0};
        }
        const std::optional<Index> mesh =
            target.collection == Collection::MESHES ? target.index : document.nodes[target.index].mesh;
        const std::size_t morph_targets = mesh ? document.meshes[*mesh].weights.size() : 0;
        if (rest.empty()) {
            return {target, morph_targets};
        }
        target.morph_target = take_index(rest);
        return {target, rest.empty() && target.morph_target < morph_targets ? 1U : 0U};
    }
    return {};
}

Resolved resolve(std::string_view pointer, const Document& document) {
    using enum Collection;
    for (const Collection collection : {NODES, MESHES, CAMERAS, LIGHTS, MATERIALS}) {
        if (!take_prefix(pointer, pointer_of(collection))) {
            continue;
        }
        const std::optional<Index> index = take_index(pointer);
        if (!index || *index >= size_of(collection, document)) {
            break;
        }
        const Target target{.collection = collection, .index = *index};
        return collection == MATERIALS ? resolve_in_material(target, pointer, document.materials[*index])
                                       : resolve_in_node(target, pointer, document);
    }
    return {};
}

std::optional<std::string> pointer_in(const Element& target, const Document& document) {
    if (const Element pointer = target.extension("KHR_animation_pointer")["pointer"]) {
        return std::string(pointer.text());
    }
    if (!target["node"]) {
        return std::nullopt;
    }
    return fmt::format("/nodes/{}/{}", target["node"].index(document.nodes.size(), "nodes"),
                       target["path"].text());
}

ChannelSource check_sampler(const Element& element, const Resolved& resolved, const Document& document) {
    const Element interpolation = element["interpolation"];
    const ChannelSource channel{
        .target = resolved.target,
        .input = accessor_of_width(element["input"], document, 1, 1),
        .output = accessor_of_width(element["output"], document, 1, 4),
        .interpolation = interpolation ? static_cast<Interpolation>(interpolation.choice(interpolation_names))
                                       : Interpolation::LINEAR};
    const std::uint64_t keys = document.accessors[channel.input].count;
    if (keys == 0) {
        element["input"].fail("has no keys");
    }
    const Accessor& output = document.accessors[channel.output];
    const std::uint64_t per_key =
        resolved.width * (channel.interpolation == Interpolation::CUBIC_SPLINE ? 3 : 1);
    if (const std::uint64_t numbers = output.count * output.format.width;
        numbers % keys != 0 || numbers / keys != per_key) {
        element["output"].fail("has {} numbers for {} keys, each of which needs {}", numbers, keys, per_key);
    }
    return channel;
}

AnimationSource check_animation(const Element& element, const Document& document) {
    AnimationSource animation{.name = element["name"].text_or_empty(), .path = element.path()};
    const std::vector<Element> samplers = element["samplers"].items();
    for (const Element& channel : element["channels"].items()) {
        const std::optional<std::string> pointer = pointer_in(channel["target"], document);
        if (!pointer) {
            continue;
        } // The specification leaves such a channel to extensions.
        if (const Resolved resolved = resolve(*pointer, document); resolved.width > 0) {
            animation.channels.push_back(check_sampler(
                samplers[channel["sampler"].index(samplers.size(), "samplers")], resolved, document));
        } else {
            channel.warn("is ignored: {} is nothing that can be animated", *pointer);
        }
    }
    return animation;
}

} // namespace

void check_animations(const Element& root, Document& document) {
    for (const Element& animation : root["animations"].items()) {
        try {
            document.animations.push_back(check_animation(animation, document));
        } catch (const LoadError& error) {
            animation.warn("is left out: {}", error.what());
        }
    }
}

} // namespace burnish::gltf
