#pragma once

#include "import/format.hpp"

#include <string>

namespace burnish::gltf {

/// An OBJ, STL or PLY in the one spelling that assimp reads rightly. It silently drops indented lines and
/// takes comments for data. An OFF becomes a PLY, since assimp's OFF reader drops polygons of ten sides or
/// more.
std::string tidy_for_assimp(std::string_view file, ImportFormat format);

} // namespace burnish::gltf
