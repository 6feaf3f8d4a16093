#pragma once
/// RFC 4648, for data URIs.

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace burnish::detail {

/// Takes both alphabets, with or without padding and spaces. Throws `LoadError` for anything else.
std::vector<std::byte> decode_base64(std::string_view text);
std::string encode_base64(std::span<const std::byte> bytes);

} // namespace burnish::detail
