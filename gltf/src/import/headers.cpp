#include "import/headers.hpp"

#include "read/text.hpp"

#include <burnish/core/detail/files.hpp>

#include <cstring>

namespace burnish::gltf {
namespace {

struct StatedCounts {
    std::uint64_t vertices = 0;
    std::uint64_t lines = 0; ///< The least that the rest of the file must have of each.
    std::uint64_t bytes = 0;
    std::string_view unread{}; ///< What the file holds and assimp loses.
};

std::uint64_t take_count(std::string_view& line) {
    const std::optional<std::uint32_t> count = take_number<std::uint32_t>(line);
    if (!count) {
        throw LoadError(fmt::format("its header has '{:.40}' where a count should be", line));
    }
    return *count;
}

std::uint64_t size_of_ply_type(std::string_view type) {
    if (type == "double" || type.ends_with("64")) {
        return 8;
    }
    if (type.ends_with("short") || type.ends_with("16")) {
        return 2;
    }
    return type.ends_with("char") || type.ends_with('8') ? 1 : 4;
}

void add_ply_property(std::string_view line, std::string_view element, std::uint64_t count,
                      StatedCounts& counts) {
    const std::string_view type = take_word(line);
    counts.bytes += count * size_of_ply_type(type == "list" ? take_word(line) : type);
    const std::string_view item = type == "list" ? take_word(line) : "";
    counts.bytes += line.starts_with("vertex_ind") ? 3 * count * size_of_ply_type(item) : 0;
    if (count > 0 && element == "edge") {
        counts.unread = "edges";
    } else if (count > 0 && element == "face" && (line == "red" || line == "texcoord")) {
        counts.unread = line == "red" ? "colours of faces" : "UV seams";
    }
}

StatedCounts take_ply_counts(std::string_view& text) {
    StatedCounts counts;
    std::string_view element;
    std::uint64_t count = 0;
    bool is_ascii = false;
    while (!text.empty()) {
        std::string_view line = take_statement(text);
        const std::string_view keyword = take_word(line);
        if (keyword == "end_header") {
            (is_ascii ? counts.bytes : counts.lines) = 0;
            return counts;
        }
        if (keyword == "format") {
            is_ascii = line.starts_with("ascii");
        } else if (keyword == "element") {
            if (counts.lines > 0 && counts.vertices == 0) {
                throw LoadError(fmt::format(
                    "its element '{:.40}' comes before its vertices, which assimp cannot read", element));
            }
            element = take_word(line);
            count = take_count(line);
            counts.lines += count;
            counts.vertices += element == "vertex" ? count : 0;
        } else if (keyword == "property") {
            add_ply_property(line, element, count, counts);
        }
    }
    throw LoadError("the file is cut short: its header does not end");
}

StatedCounts take_off_counts(std::string_view& text) {
    const OffHeader header = take_off_header(text);
    std::string_view last = trim(text);
    last.remove_prefix(last.find_last_of("\r\n") + 1);
    for (auto corners = take_number<std::uint32_t>(last).value_or(0); corners > 0 && !last.empty();
         --corners) {
        take_word(last);
    }
    const bool has_face_colors = header.faces > 0 && take_number<float>(last);
    return {header.vertices, header.vertices + header.faces, 0, has_face_colors ? "colours of faces" : ""};
}

StatedCounts stl_counts(std::string_view file) {
    if (const std::optional<std::uint64_t> size = binary_stl_size(file)) {
        return {*size / 100, 0, *size}; // A closed mesh has a vertex for every two triangles.
    }
    const std::string end = detail::lower_case(
        std::string(trim(file.substr(file.size() - std::min<std::size_t>(file.size(), 1024)))));
    return {.bytes = end.ends_with("endfacet") || end.find("endsolid") != std::string::npos ? 0 : UINT64_MAX};
}

bool has_lines(std::string_view text, std::uint64_t count) {
    while (count > 0 && !take_statement(text).empty()) {
        --count;
    }
    return count == 0;
}

} // namespace

// The keyword is [ST][C][N][4][n]OFF and optional, and the counts may follow it on its line (Geomview's
// manual).
OffHeader take_off_header(std::string_view& text) {
    std::string_view line = take_statement(text);
    std::string_view flags;
    if (const std::size_t keyword = line.find("OFF"); keyword != std::string_view::npos) {
        flags = line.substr(0, keyword);
        line = trim(line.substr(keyword + 3));
        line = line.empty() || line.starts_with('#') ? take_statement(text) : line;
    }
    if (flags.find_first_of("4n") != std::string_view::npos) {
        throw LoadError("only an OFF of three dimensions can be read");
    }
    return {take_count(line), take_count(line), flags.find('N') != std::string_view::npos,
            flags.find('C') != std::string_view::npos};
}

// It has a header of 80 bytes that may hold anything, a count, and 50 bytes for each triangle.
std::optional<std::uint64_t> binary_stl_size(std::string_view file) {
    if (file.size() < 84 || file.substr(0, 512).find('\0') == std::string_view::npos) {
        return std::nullopt;
    }
    std::uint32_t triangles = 0;
    std::memcpy(&triangles, &file[80], sizeof triangles);
    return 84 + std::uint64_t{50} * triangles;
}

void check_header(std::string_view file, ImportFormat format, const LoadBudget& budget, Warnings& warnings) {
    StatedCounts counts;
    switch (format) {
    case ImportFormat::PLY: counts = take_ply_counts(file); break;
    case ImportFormat::OFF: counts = take_off_counts(file); break;
    case ImportFormat::STL: counts = stl_counts(file); break;
    default: return;
    }
    Budget(budget.vertices)
        .take(counts.vertices, "the number of vertices"); // A copy: they are charged later.
    if (file.size() < counts.bytes || !has_lines(file, counts.lines)) {
        throw LoadError("the file is cut short: it has less than its format or its header calls for");
    }
    if (!counts.unread.empty()) {
        warnings.add(fmt::format("its {} are left out, since assimp does not read them", counts.unread));
    }
}

} // namespace burnish::gltf
