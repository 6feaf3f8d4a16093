#pragma once
/// What the report keeps of a file, so that a later run can tell whether it has changed.

#include "json.hpp"

#include <chrono>
#include <filesystem>

namespace burnish {

std::string digest_of(std::span<const std::byte> bytes);

/// A file's size and modification time, or null.
Json stamp_of(const std::filesystem::path& file);

/// An object with the stamp of the file that each of a model's URIs leads to. A file that has changed since
/// `read_at` may have been read in either state, so it gets a stamp that matches none.
Json stamp_resources(
    const std::filesystem::path& model, const std::vector<std::string>& uris,
    std::chrono::system_clock::time_point read_at = std::chrono::system_clock::time_point::max());
bool resources_match(const std::filesystem::path& model, const Json& stamps);

/// A picture's stamp and the digest of its bytes, or null.
Json fingerprint_of(const std::filesystem::path& picture);
/// The bytes are read only if the stamp differs, as it does in a copy of the folder.
bool fingerprint_matches(const std::filesystem::path& picture, const Json& fingerprint);

/// When the file was last written, or the epoch if it is missing.
std::chrono::system_clock::time_point modification_time(const std::filesystem::path& file);

} // namespace burnish
