#pragma once
/// ZIP archives in memory, through minizip.

#include "read/blob.hpp"

#include <map>
#include <string>

namespace burnish::gltf {

/// From names to contents.
using ZipFiles = std::map<std::string, std::string>;

/// Inflates the files for which `wants(name, size)` holds. Throws `LoadError`.
ZipFiles read_zip(Bytes archive, const std::function<bool(const std::string&, std::uint64_t)>& wants);

/// Without compression.
std::vector<std::byte> write_zip(const ZipFiles& files);

} // namespace burnish::gltf
