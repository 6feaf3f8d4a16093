#include "read/container.hpp"

#include "read/json_text.hpp"

#include <burnish/core/detail/files.hpp>

#include <bit>
#include <cstring>

namespace burnish::gltf {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF's numbers are read in place");

std::uint32_t word_at(Bytes bytes, std::size_t offset) {
    std::uint32_t word = 0;
    std::memcpy(&word, bytes.subspan(offset, sizeof word).data(), sizeof word);
    return word;
}

/// Parses the GLB container (glTF 2.0, section 4.4).
Container read_glb(const Blob& file, Bytes header, LoadBudget& budget, Warnings& warnings) {
    constexpr std::size_t header_size = 12;
    constexpr std::size_t chunk_header_size = 8;
    constexpr std::size_t max_padding = 3; // Some writers count a last chunk's padding, and leave it out.
    constexpr int max_chunks = 64;         // JSON and BIN should be the first two.
    if (header.size() < header_size) {
        throw LoadError("the file is cut short in its header");
    }
    if (const std::uint32_t version = word_at(header, 4); version != 2) {
        throw LoadError(fmt::format("it is binary glTF {}.0, and only 2.0 can be read", version));
    }
    const std::size_t length = word_at(header, 8);
    std::optional<Blob> json;
    std::optional<Blob> binary;
    std::size_t at = header_size;
    for (int chunk = 0; chunk < max_chunks && at + chunk_header_size <= file.size() && !(json && binary);
         ++chunk) {
        const SharedArray<std::byte> chunk_header = file.part(at, chunk_header_size).peek();
        const std::size_t size = word_at(chunk_header.span(), 0);
        const std::string_view type = detail::as_text(chunk_header.span()).substr(4);
        if (json && at >= length && !type.starts_with("BIN")) {
            break; // Stray bytes follow the file.
        }
        at += chunk_header_size;
        if (size > file.size() - at + max_padding) {
            throw LoadError(
                fmt::format("the file is cut short: a chunk has {} of its {} bytes", file.size() - at, size));
        }
        if (type == "JSON" && !json) {
            json = file.part(at, size);
        }
        if (type.starts_with("BIN") && !binary) {
            binary = file.part(at, size);
        }
        at += size;
    }
    if (!binary && length > file.size() + header_size + chunk_header_size) {
        throw LoadError(fmt::format("the file is cut short: it has {} of its {} bytes", file.size(), length));
    }
    if (length > file.size() || length < at) {
        warnings.add(
            fmt::format("its header gives a length of {} bytes, and it has {}", length, file.size()));
    }
    if (!json) {
        throw LoadError("the file has no JSON chunk");
    }
    return {parse_json(*json, budget), binary};
}

} // namespace

void refuse_lfs_pointer(const Blob& file) {
    constexpr std::string_view start = "version https://git-lfs";
    if (detail::as_text(file.part(0, start.size()).peek().span()) == start) {
        throw LoadError("it is a Git LFS pointer, and not the file itself: run `git lfs pull`");
    }
}

Container read_container(const Blob& file, LoadBudget& budget, Warnings& warnings) {
    const SharedArray<std::byte> head = file.part(0, 4096).peek();
    const std::string_view text = detail::as_text(head.span());
    if (text.starts_with("glTF")) {
        return read_glb(file, head.span(), budget, warnings);
    }
    refuse_lfs_pointer(file);
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        throw LoadError("the file is saved as UTF-16, and glTF must be UTF-8");
    }
    const std::size_t start = text.find_first_not_of(" \t\r\n\xEF\xBB\xBF"); // Spaces and a byte-order mark.
    if (start == std::string_view::npos && text.size() == file.size()) {
        throw LoadError("the file is empty");
    }
    if (start != std::string_view::npos && text[start] != '{') {
        throw LoadError(
            "the file is not glTF, nor an OBJ, STL, PLY, OFF, 3MF, COLLADA or FBX with its usual suffix");
    }
    return {parse_json(file, budget), std::nullopt};
}

} // namespace burnish::gltf
