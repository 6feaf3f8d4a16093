#include <burnish/core/detail/base64.hpp>

#include <burnish/core/errors.hpp>

#include <array>
#include <cstdint>

namespace burnish::detail {
namespace {

constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::uint8_t skipped = 64;
constexpr std::uint8_t invalid = 65;

constexpr std::array<std::uint8_t, 256> digit_values = [] {
    std::array<std::uint8_t, 256> values{};
    values.fill(invalid);
    for (std::uint8_t i = 0; i < 64; ++i) {
        values.at(static_cast<unsigned char>(alphabet[i])) = i;
    }
    values['-'] = values['+'];
    values['_'] = values['/'];
    values['='] = values[' '] = values['\n'] = values['\r'] = skipped;
    return values;
}();

} // namespace

std::vector<std::byte> decode_base64(std::string_view text) {
    std::vector<std::byte> bytes;
    bytes.reserve(text.size() / 4 * 3 + 2);
    std::uint32_t bits = 0;
    std::uint32_t bit_count = 0;
    for (const char letter : text) {
        const std::uint8_t digit = digit_values[static_cast<unsigned char>(letter)];
        if (digit == invalid) {
            throw LoadError("the data URI is not valid base64");
        }
        if (digit == skipped) {
            continue;
        }
        bits = bits << 6U | digit;
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes.push_back(static_cast<std::byte>(bits >> bit_count & 0xFFU));
        }
    }
    return bytes;
}

std::string encode_base64(std::span<const std::byte> bytes) {
    std::string text;
    text.reserve(bytes.size() / 3 * 4 + 4);
    for (std::size_t first = 0; first < bytes.size(); first += 3) {
        std::uint32_t bits = 0;
        for (std::size_t i = first; i < first + 3; ++i) {
            bits = bits << 8U | (i < bytes.size() ? std::to_integer<std::uint32_t>(bytes[i]) : 0);
        }
        for (std::size_t i = 0; i < 4; ++i) {
            text += first + i <= bytes.size() ? alphabet[bits >> (18 - 6 * i) & 63U] : '=';
        }
    }
    return text;
}

} // namespace burnish::detail
