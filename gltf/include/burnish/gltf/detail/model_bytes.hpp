/// What a model knows beyond its nodes, in a form that lasts, for pickles.
#pragma once

#include <burnish/gltf/model.hpp>
#include <burnish/shading/detail/state_text.hpp>

#include <functional>

namespace burnish::detail {

/// CBOR. It names nodes by their ids, and materials and textures by their place in the object table.
std::vector<std::uint8_t> model_to_bytes(const Model& model, ObjectTable& objects);

/// A model with no children yet. `node_of` gives the node that stands for an id, or null. The bytes are
/// trusted.
std::shared_ptr<Model> model_from_bytes(std::span<const std::uint8_t> bytes, const ObjectTable& objects,
                                        const std::function<std::shared_ptr<Node>(std::uint32_t)>& node_of);

} // namespace burnish::detail
