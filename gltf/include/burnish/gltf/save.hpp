#pragma once

#include <burnish/core/node.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace burnish {

/// Writes a subtree where it stands in the world, with the animations and variants of its models. The suffix
/// picks .glb or .gltf; either is one self-contained file, which appears whole or not at all. Images that
/// came from a PNG, JPEG, WebP or Basis Universal KTX2 file keep its bytes. Returns a line for each thing
/// that glTF cannot hold.
std::vector<std::string> save(const Node& node, const std::filesystem::path& path);

} // namespace burnish
