#include <burnish/shading/detail/effect_code.hpp>

#include <gtest/gtest.h>

namespace burnish {
namespace {

std::string hex_digest_of(std::string_view text) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string hex;
    for (const std::uint8_t byte : detail::digest_of(text)) {
        hex += {digits[byte / 16], digits[byte % 16]};
    }
    return hex;
}

// The expected values are what xxHash's own command, xxh128sum, prints.
TEST(Digest, IsXxh3With128Bits) {
    EXPECT_EQ(hex_digest_of(""), "99aa06d3014798d86001c324468d497f");
    EXPECT_EQ(hex_digest_of("abc"), "06b05ab6733a618578af5f94892f3950");
    EXPECT_EQ(hex_digest_of(std::string(5000, 'a')), "7f707e18d1f47e4b86bab6aca5d8f5e9");
}

} // namespace
} // namespace burnish
