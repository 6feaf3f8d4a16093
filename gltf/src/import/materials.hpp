#pragma once

#include "import/maps.hpp"

namespace burnish::gltf {

/// One for each of the scene's materials. `obj` is the text of an OBJ file, whose MTL files are read here.
std::vector<SourceMaterial> read_materials(const aiScene& scene, ImportFormat format, std::string_view obj,
                                           const std::string& stem, Resources& resources, Warnings& warnings);

/// Adds a glTF material. One that has no colour is grey, unless a map or the vertices give it one.
Index import_material(const SourceMaterial& source, bool has_vertex_colors, MapImporter& maps,
                      GltfWriter& writer);

/// Text from a file as valid UTF-8.
std::string valid_name(std::string_view name);

} // namespace burnish::gltf
