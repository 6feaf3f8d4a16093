#include "read/container.hpp"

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

/// Holds the text to the limits before the parser takes any memory. It need not be valid JSON.
void measure_json(std::string_view text, Budget& budget) {
    constexpr std::uint64_t bytes_per_value = 64; // About what the parser's tree takes.
    std::uint64_t values = 0;
    int depth = 0;
    bool quoted = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char letter = text[i];
        if (quoted) {
            i += letter == '\\' ? 1 : 0;
            quoted = letter != '"';
        } else if (letter == '[' || letter == '{') {
            ++values;
            if (++depth > budget.limits.json_depth) {
                throw LimitError(fmt::format("the JSON nests past the limit of {} (Limits.json_depth)",
                                             budget.limits.json_depth));
            }
        } else {
            depth -= depth > 0 && (letter == ']' || letter == '}') ? 1 : 0;
            values += letter == ',' ? 1 : 0;
            quoted = letter == '"';
        }
    }
    budget.decoded_bytes.take(text.size() + values * bytes_per_value, "the JSON");
}

nlohmann::json parse_json(std::string_view text, Budget& budget) {
    measure_json(text, budget);
    try {
        return nlohmann::json::parse(text);
    } catch (const nlohmann::json::exception& error) {
        const auto* syntax = dynamic_cast<const nlohmann::json::parse_error*>(&error);
        if (syntax && syntax->byte > text.size()) {
            throw LoadError("the file is cut short: its JSON does not end");
        }
        // The parser's words lie between its error code and a quotation that may be megabytes long.
        std::string_view reason = error.what();
        reason.remove_prefix(reason.find("] ") + 2);
        throw LoadError(
            fmt::format("the JSON is not valid: {}", reason.substr(0, reason.find("; last read"))));
    }
}

/// glTF 2.0, section 4.4.
Container read_glb(Bytes file, Budget& budget) {
    constexpr std::size_t header_size = 12;
    constexpr std::size_t chunk_header_size = 8;
    if (file.size() < header_size) {
        throw LoadError("the file is cut short in its header");
    }
    if (const std::uint32_t version = word_at(file, 4); version != 2) {
        throw LoadError(fmt::format("it is binary glTF {}.0, and only 2.0 can be read", version));
    }
    const std::size_t length = word_at(file, 8);
    if (length > file.size()) {
        throw LoadError(fmt::format("the file is cut short: it has {} of its {} bytes", file.size(), length));
    }
    std::optional<Bytes> json;
    std::optional<Bytes> binary;
    for (std::size_t at = header_size; at + chunk_header_size <= length;) {
        const std::size_t size = word_at(file, at);
        const std::string_view type = detail::as_text(file.subspan(at + 4, 4));
        at += chunk_header_size;
        if (size > file.size() - at) {
            throw LoadError(
                fmt::format("the file is cut short: a chunk has {} of its {} bytes", file.size() - at, size));
        }
        if (type == "JSON" && !json) {
            json = file.subspan(at, size);
        }
        if (type.starts_with("BIN") && !binary) {
            binary = file.subspan(at, size);
        }
        at += size;
    }
    if (!json) {
        throw LoadError("the file has no JSON chunk");
    }
    return {parse_json(detail::as_text(*json), budget), binary};
}

} // namespace

void refuse_lfs_pointer(Bytes file) {
    if (detail::as_text(file).starts_with("version https://git-lfs")) {
        throw LoadError("it is a Git LFS pointer, and not the file itself: run `git lfs pull`");
    }
}

Container read_container(Bytes file, Budget& budget) {
    const std::string_view text = detail::as_text(file);
    if (text.starts_with("glTF")) {
        return read_glb(file, budget);
    }
    refuse_lfs_pointer(file);
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        throw LoadError("the file is saved as UTF-16, and glTF must be UTF-8");
    }
    const std::size_t start = text.find_first_not_of(" \t\r\n\xEF\xBB\xBF"); // Spaces and a byte-order mark.
    if (start == std::string_view::npos) {
        throw LoadError("the file is empty");
    }
    if (text[start] != '{') {
        throw LoadError("the file is not glTF: it is neither JSON nor binary glTF");
    }
    return {parse_json(text, budget), std::nullopt};
}

} // namespace burnish::gltf
