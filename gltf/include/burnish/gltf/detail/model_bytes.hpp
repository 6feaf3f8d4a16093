/// Serialises a model's `Contents` (materials, variants and animations) for pickles.
#pragma once

#include <burnish/gltf/model.hpp>
#include <burnish/shading/detail/state_text.hpp>

#include <functional>

namespace burnish::detail {

/// Writes CBOR, which refers to nodes by their ids, and to materials and textures by their index in
/// `objects`.
std::vector<std::uint8_t> model_to_bytes(const Model& model, ObjectTable& objects);

/// Reads what `model_to_bytes` wrote into a model with no children yet. `node_of` maps a stored id to its
/// node, or to null. The bytes are trusted.
std::shared_ptr<Model> model_from_bytes(std::span<const std::uint8_t> bytes, const ObjectTable& objects,
                                        const std::function<std::shared_ptr<Node>(std::uint32_t)>& node_of);

} // namespace burnish::detail
