#include <burnish/shading/detail/filtered_environment.hpp>

#include <glm/gtc/packing.hpp>
#include <gtest/gtest.h>

namespace burnish {
namespace {

using detail::FilteredEnvironment;

Image plain_environment(Size size, const glm::vec4& color) {
    Image image(size, 4, PixelType::FLOAT32);
    const std::span<float> values = image.values<float>();
    for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] = color[static_cast<int>(i % 4)];
    }
    return image;
}

/// The largest difference from `color`, over all channels, texels and levels.
float largest_difference(const FilteredEnvironment& environment, const glm::vec3& color) {
    glm::vec3 largest(0);
    for (const detail::HalfTexel texel : environment.texels) {
        largest =
            glm::max(largest, glm::abs(glm::vec3(glm::unpackHalf4x16(texel)) * environment.gain - color));
    }
    return std::max({largest.r, largest.g, largest.b});
}

// A weighted mean of a constant is that constant. Half floats have 11 significant bits.
TEST(EnvironmentFilter, OneColourIsThatColourAtEveryRoughness) {
    for (const Size size : {Size(1), Size(300, 150)}) {
        for (const glm::vec3 color : {glm::vec3(0), glm::vec3(1, 0.3f, 0.5f), glm::vec3(2e6f, 1e6f, 0)}) {
            const FilteredEnvironment result =
                detail::filter_environment(plain_environment(size, {color, 1}));
            EXPECT_EQ(result.size, FilteredEnvironment::min_size);
            EXPECT_EQ(result.texels.size(), FilteredEnvironment::level_count * Size(result.size + 2).area());
            EXPECT_LE(largest_difference(result, color), color.r / 2048);
        }
    }
}

TEST(EnvironmentFilter, OneChannelOfTheLastTexelStillCounts) {
    Image image = plain_environment({4, 2}, glm::vec4(1));
    image.values<float>().last(4)[2] = 3;
    EXPECT_GT(largest_difference(detail::filter_environment(image), glm::vec3(1)), 1);
}

} // namespace
} // namespace burnish
