#pragma once
/// What is read of a file before assimp sees it, since assimp allocates whatever a header claims.

#include "budget.hpp"
#include "import/format.hpp"
#include "warnings.hpp"

namespace burnish::gltf {

/// About what assimp takes to parse so many bytes.
constexpr std::uint64_t parser_bytes(std::uint64_t file_bytes) {
    return 8 * std::min(file_bytes, UINT64_MAX / 8);
}

struct OffHeader {
    std::uint64_t vertices = 0;
    std::uint64_t faces = 0;
    bool has_normals = false;
    bool has_colors = false;
};
/// Removes it from `text`.
OffHeader take_off_header(std::string_view& text);

/// The size that a binary STL's count implies. Nothing for one that is text.
std::optional<std::uint64_t> binary_stl_size(std::string_view file);

/// Refuses a PLY, OFF or STL whose counts are past the limits, or that is too short for them. Warns of what
/// it holds that is not read.
void check_header(std::string_view file, ImportFormat format, const LoadBudget& budget, Warnings& warnings);

} // namespace burnish::gltf
