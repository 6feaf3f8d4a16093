#include "import/format.hpp"

#include "import/headers.hpp"
#include "read/text.hpp"

#include <burnish/core/detail/files.hpp>
#include <burnish/core/errors.hpp>
#include <burnish/gltf/detail/model_files.hpp>

#include <iconv.h>

#include <bit>
#include <cerrno>

namespace burnish::gltf {
namespace {

std::optional<ImportFormat> format_of_suffix(const std::filesystem::path& name) {
    const std::string suffix = detail::lower_case_suffix(name);
    for (const ImportFormat format : enumerators<ImportFormat>()) {
        if (!suffix.empty() && suffix.substr(1) == to_string(format)) {
            return format;
        }
    }
    return std::nullopt;
}

std::optional<ImportFormat> format_of_signature(std::string_view head) {
    if (head.starts_with("Kaydara FBX") || head.starts_with("; FBX")) {
        return ImportFormat::FBX;
    }
    if (head.find("<COLLADA") != std::string_view::npos) {
        return ImportFormat::COLLADA;
    }
    const std::string word = detail::lower_case(std::string(take_word(head)));
    if (word == "ply") {
        return ImportFormat::PLY;
    }
    return word == "solid" ? std::optional(ImportFormat::STL) : std::nullopt;
}

/// For a file without a known suffix. OBJ and OFF may start with comments, and 3MF is any ZIP archive.
std::optional<ImportFormat> guess_format(std::string_view head) {
    if (head.starts_with("PK\3\4")) {
        return ImportFormat::THREE_MF;
    }
    while (!head.empty()) {
        std::string_view line = take_line(head);
        const std::string_view word = take_word(line);
        if (word.ends_with("OFF") && word.size() <= 7) {
            return ImportFormat::OFF;
        }
        if (word == "v" || word == "mtllib") {
            return ImportFormat::OBJ;
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<ImportFormat> detect_format(const Blob& file, const std::filesystem::path& name) {
    const SharedArray<std::byte> bytes = without_byte_order_mark(file.part(0, 4096).peek());
    const std::string_view head = detail::as_text(bytes.span());
    if (head.starts_with("glTF")) {
        return std::nullopt;
    }
    if (binary_stl_size(head) == file.size()) {
        return ImportFormat::STL;
    }
    if (file.size() == 0 || trim(head).starts_with('{')) {
        return std::nullopt;
    }
    if (const std::optional<ImportFormat> format = format_of_signature(head)) {
        return format;
    }
    return name.empty() ? guess_format(head) : format_of_suffix(name);
}

SharedArray<std::byte> without_byte_order_mark(const SharedArray<std::byte>& text) {
    const std::string_view start = detail::as_text(text.span());
    if (start.starts_with("\xEF\xBB\xBF")) {
        return {text.storage(), text.span().subspan(3)};
    }
    if (!start.starts_with("\xFF\xFE") && !start.starts_with("\xFE\xFF")) {
        return text;
    }
    std::string utf16(start);
    std::vector<std::byte> utf8(utf16.size() * 3 / 2);
    char* in = utf16.data();
    auto* out = reinterpret_cast<char*>(utf8.data());
    std::size_t in_left = utf16.size();
    std::size_t out_left = utf8.size();
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if (std::bit_cast<std::intptr_t>(converter) == -1) {
        throw LoadError("the file is saved as UTF-16, which this system cannot convert: save it as UTF-8");
    }
    const bool is_invalid = iconv(converter, &in, &in_left, &out, &out_left) == SIZE_MAX && errno == EILSEQ;
    iconv_close(converter);
    utf8.resize(utf8.size() - out_left);
    return is_invalid ? text : std::move(utf8);
}

} // namespace burnish::gltf

bool burnish::detail::has_import_suffix(const std::filesystem::path& path) {
    return gltf::format_of_suffix(path).has_value();
}
