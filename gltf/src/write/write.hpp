#pragma once
/// The steps of saving, in the order in which they run. A glTF node has the number of its outline's entry.

#include "write/material_writer.hpp"
#include "write/outline.hpp"

namespace burnish::gltf {

/// Nodes with their skins, cameras and lights, and the scene.
void write_nodes(const Node& root, const Outline& outline, Draft& draft);
/// The nodes' meshes, with their materials and variants.
void write_meshes(const Outline& outline, MaterialWriter& materials, Draft& draft);
void write_animations(const Outline& outline, const MaterialWriter& materials, Draft& draft);

} // namespace burnish::gltf
