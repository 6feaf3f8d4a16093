#pragma once
/// The Open Asset Import Library. It is large and optional, so it is opened only when a file needs it.

#include "import/format.hpp"

#include <assimp/scene.h>
#include <glm/gtc/type_ptr.hpp>

#include <memory>

namespace burnish::gltf {

/// Parses a file into points, lines and triangles whose indices are in range. assimp can open no other file.
/// With `keeps_axes`, a COLLADA's up axis is not applied. Throws `LoadError`, also if assimp is missing.
std::shared_ptr<const aiScene> read_with_assimp(Bytes file, ImportFormat format, bool keeps_axes);

inline std::string_view text_of(const aiString& text) { return {text.data, text.length}; }
inline glm::vec3 to_glm(const aiVector3D& vector) { return {vector.x, vector.y, vector.z}; }
inline glm::mat4 to_glm(const aiMatrix4x4& matrix) { return glm::transpose(glm::make_mat4(&matrix.a1)); }

} // namespace burnish::gltf
