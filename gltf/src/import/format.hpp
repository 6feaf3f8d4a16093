#pragma once

#include "read/blob.hpp"

#include <burnish/core/enum_names.hpp>

#include <filesystem>
#include <optional>

namespace burnish::gltf {

/// The formats that assimp reads for Burnish. Each is named by its suffix.
enum class ImportFormat : std::uint8_t { OBJ, STL, PLY, OFF, THREE_MF, COLLADA, FBX };
constexpr auto enum_names(ImportFormat) {
    return detail::names("obj", "stl", "ply", "off", "3mf", "dae", "fbx");
}

/// Nothing for glTF, or for what is no model at all. The content decides, and the name where it cannot.
std::optional<ImportFormat> detect_format(const Blob& file, const std::filesystem::path& name);

/// Text as UTF-8 without a byte-order mark. Anything that starts with no such mark is returned as it is.
SharedArray<std::byte> without_byte_order_mark(const SharedArray<std::byte>& text);

} // namespace burnish::gltf
