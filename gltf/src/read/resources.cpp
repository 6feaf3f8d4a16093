#include "read/resources.hpp"

#include "read/container.hpp"
#include "read/text.hpp"

#include <burnish/core/detail/base64.hpp>
#include <burnish/core/detail/files.hpp>

#include <algorithm>
#include <charconv>

namespace burnish::gltf {
namespace {

namespace fs = std::filesystem;

/// Percent-decodes a URI. A % that starts no escape is kept, and so is a +.
std::string percent_decode(std::string_view text) {
    std::string decoded;
    decoded.reserve(text.size());
    for (std::size_t i = 0; i < text.size(); ++i) {
        unsigned char byte = 0;
        const char* digits = text.data() + i + 1;
        const bool escaped = text[i] == '%' && i + 2 < text.size() &&
                             std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        decoded += escaped ? static_cast<char>(byte) : text[i];
        i += escaped ? 2 : 0;
    }
    return decoded;
}

/// Decodes a data URI (RFC 2397). The media type is ignored, as it is so often wrong.
std::vector<std::byte> read_data_uri(std::string_view uri) {
    const std::size_t comma = uri.find(',');
    if (comma == std::string_view::npos) {
        throw LoadError("the data URI has no comma");
    }
    const std::string payload = percent_decode(uri.substr(comma + 1));
    if (detail::lower_case(std::string(uri.substr(0, comma))).ends_with("base64")) {
        return detail::decode_base64(payload);
    }
    const Bytes bytes = std::as_bytes(std::span(payload));
    return {bytes.begin(), bytes.end()};
}

bool is_file_url(std::string_view uri) {
    return detail::lower_case(std::string(uri.substr(0, 8))) == "file:///";
}

bool is_present(const fs::path& path) {
    std::error_code ignored;
    return fs::exists(path, ignored);
}

[[noreturn]] void fail_to_read(std::string_view uri, const fs::filesystem_error& error) {
    throw LoadError(fmt::format("cannot read '{}': {}", uri, error.code().message()));
}

} // namespace

Resources::Resources(const std::optional<fs::path>& base, const std::optional<fs::path>& root,
                     LoadBudget& budget)
    : budget_(budget) {
    if (root) {
        allowed_.push_back(fs::canonical(*root));
    }
    if (base) {
        allowed_.push_back(base_.emplace(fs::canonical(*base)));
    }
}

bool is_on_network(std::string_view uri) {
    return !is_file_url(uri) && (uri.find("://") != std::string_view::npos || uri.starts_with("//"));
}

bool is_data_uri(std::string_view uri) {
    return detail::lower_case(std::string(trim(uri).substr(0, 5))) == "data:";
}

Blob Resources::open(std::string_view uri) {
    try {
        return is_data_uri(uri) ? Blob(read_data_uri(uri)) : open_file(uri);
    } catch (const fs::filesystem_error& error) {
        fail_to_read(uri, error);
    }
}

bool Resources::holds(std::string_view uri) {
    try {
        return !is_data_uri(uri) && fs::is_regular_file(require_allowed(uri));
    } catch (const std::runtime_error&) { // It is outside, on the network, or no possible path.
        return false;
    }
}

fs::path Resources::require_allowed(std::string_view uri) {
    fs::path path = locate(uri);
    if (!is_allowed(path)) {
        throw OutsideRootError(fmt::format("'{}' lies outside the model's folder; to allow it, give a folder "
                                           "that holds both as --root or root=",
                                           uri));
    }
    return path;
}

Blob Resources::open_file(std::string_view uri) {
    const fs::path path = require_allowed(uri);
    if (const auto known = files_.find(path); known != files_.end()) {
        return known->second;
    }
    if (!is_present(path)) {
        throw LoadError(fmt::format("the file '{}' is missing", uri));
    }
    if (!fs::is_regular_file(path)) {
        throw LoadError(fmt::format("'{}' is not an ordinary file", uri));
    }
    const std::uintmax_t size = fs::file_size(path);
    budget_.file_bytes.take(size, fmt::format("'{}'", uri));
    // The file is reopened for each read, since a model may name more files than a process can hold open.
    const auto fetch = [path, size, name = std::string(uri)](std::size_t offset, std::size_t count) {
        try {
            return detail::FileReader(path, size).read(offset, count);
        } catch (const fs::filesystem_error& error) {
            fail_to_read(name, error);
        }
    };
    return files_.try_emplace(path, size, fetch).first->second;
}

fs::path Resources::locate(std::string_view text) {
    std::string uri(trim(text));
    std::ranges::replace(uri, '\\', '/');

    if (is_on_network(uri)) {
        throw LoadError(
            fmt::format("'{}' is on the network, which is never used: save the file beside the model", uri));
    }
    if (!base_) {
        throw OutsideRootError(fmt::format("a model given as bytes needs root= to find '{}'", uri));
    }
    const std::string raw = uri.substr(is_file_url(uri) ? std::string_view("file://").size() : 0);
    const std::string decoded = percent_decode(raw);
    if (decoded.find('\0') != std::string::npos) {
        throw LoadError("the URI holds a null character");
    }
    located_.emplace(text);
    for (const std::string& spelling : {decoded, raw}) {
        if (const fs::path path = match_case(spelling); is_present(path)) {
            return fs::canonical(path);
        }
    }
    return fs::weakly_canonical(match_case(decoded));
}

/// Files that were made on Windows or macOS often name each other in another letter case.
fs::path Resources::match_case(const fs::path& relative) {
    fs::path path = base_.value_or("");
    for (const fs::path& part : relative) {
        if (is_present(path / part) || !is_present(path) || !is_allowed(fs::canonical(path))) {
            path /= part;
            continue;
        }
        const auto [listing, is_new] = listings_.try_emplace(fs::canonical(path));
        if (is_new) {
            std::error_code ignored;
            for (const fs::path& entry : fs::directory_iterator(path, ignored)) {
                fs::path& name = listing->second[detail::lower_case(entry.filename().string())];
                name = std::max(name, entry.filename());
            }
        }
        const auto found = listing->second.find(detail::lower_case(part.string()));
        path /= found == listing->second.end() ? part : found->second;
    }
    return path;
}

bool Resources::is_allowed(const fs::path& path) const {
    return std::ranges::any_of(allowed_, [&](const fs::path& folder) {
        return std::ranges::mismatch(folder, path).in1 == folder.end();
    });
}

} // namespace burnish::gltf
