#pragma once
/// The steps of saving, in the order in which they run. A glTF node's index is that of its `ExportList`
/// entry.

#include "write/export_list.hpp"
#include "write/material_writer.hpp"

namespace burnish::gltf {

/// Nodes with their skins, cameras and lights, and the scene.
void write_nodes(const Node& root, const ExportList& export_list, GltfWriter& writer);
/// The nodes' meshes, with their materials and variants.
void write_meshes(const ExportList& export_list, MaterialWriter& materials, GltfWriter& writer);
void write_animations(const ExportList& export_list, const MaterialWriter& materials, GltfWriter& writer);

} // namespace burnish::gltf
