#include "import/tidy.hpp"

#include "import/headers.hpp"
#include "read/text.hpp"

#include <burnish/core/detail/files.hpp>

namespace burnish::gltf {
namespace {

/// Leaves out a comment, and spells Windows's "1.#QNAN" and "-1.#IND" as "nan".
void append_without_comment(std::string_view line, std::string& text) {
    while (!line.empty() && !line.starts_with('#')) {
        const std::string_view word = take_word(line);
        text.append(word.find(".#") == std::string_view::npos ? word : "nan").push_back(' ');
    }
    text.back() = '\n';
}

void append_statements(std::string_view file, std::string& text) {
    while (!file.empty()) {
        const std::string_view line = take_statement(file);
        const bool has_name = line.starts_with("usemtl") || line.starts_with('o') || line.starts_with('g');
        if (has_name || line.find('#') == std::string_view::npos) {
            text.append(line).push_back('\n');
        } else {
            append_without_comment(line, text);
        }
    }
}

/// Returns whether the rest is binary.
bool move_ply_header(std::string_view& file, std::string& text) {
    const bool has_crlf = file.substr(0, file.find('\n')).ends_with('\r');
    for (std::string_view line; !file.empty() && (line = take_statement(file)) != "end_header";) {
        text.append(line).push_back('\n');
    }
    file.remove_prefix(has_crlf && file.starts_with('\n') ? 1 : 0);
    text += "end_header\n";
    const std::size_t first_element = text.find("\nelement");
    if (text.find("\nformat binary") == std::string::npos || first_element == std::string::npos) {
        return false;
    }
    // assimp skips binary data that looks like the end of a line, so a byte that does not goes first. It
    // reads edges, and does nothing with them.
    text.insert(first_element, "\nelement edge 1\nproperty uchar unused").push_back('x');
    return true;
}

std::string ply_header_for(const OffHeader& off) {
    std::string header = fmt::format("ply\nformat ascii 1.0\nelement vertex {}\n", off.vertices);
    const std::string properties =
        fmt::format("x y z {} {}", off.has_normals ? "nx ny nz" : "", off.has_colors ? "red green blue" : "");
    for (std::string_view names = properties; !names.empty();) {
        header += fmt::format("property float {}\n", take_word(names));
    }
    return header +
           fmt::format("element face {}\nproperty list int int vertex_indices\nend_header\n", off.faces);
}

} // namespace

std::string tidy_for_assimp(std::string_view file, ImportFormat format) {
    if (const std::optional<std::uint64_t> size = binary_stl_size(file);
        size && format == ImportFormat::STL) {
        return std::string(file.substr(0, *size)); // Some exporters pad it.
    }
    std::string text = format == ImportFormat::OFF ? ply_header_for(take_off_header(file)) : "";
    text.reserve(text.size() + file.size() + 2);
    if (format == ImportFormat::PLY && move_ply_header(file, text)) {
        text += file;
    } else {
        append_statements(file, text);
    }
    if (format == ImportFormat::STL && !text.starts_with("solid")) {
        return detail::lower_case(std::move(text));
    }
    return text;
}

} // namespace burnish::gltf
