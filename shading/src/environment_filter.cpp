// Blurs an environment with the GGX lobe of each roughness, as that lobe is when seen head on.
#include <burnish/shading/detail/filtered_environment.hpp>

#include "ggx.hpp"
#include "octahedral_map.hpp"
#include "sun_finder.hpp"

#include <glm/gtc/packing.hpp>

#include <bit>
#include <optional>

namespace burnish::detail {
namespace {

using ggx::pi;

/// Level i has half the side of level i - 1.
using Pyramid = std::vector<OctahedralMap>;

glm::vec3 sample_equirectangular(std::span<const float> rgba, Size size, const glm::vec3& direction) {
    const glm::vec2 uv(0.5f + std::atan2(direction.z, direction.x) / (2 * pi),
                       std::acos(std::clamp(direction.y, -1.0f, 1.0f)) / pi);
    const glm::vec2 place = uv * glm::vec2(size.width, size.height) - 0.5f;
    const glm::ivec2 corner(glm::floor(place));
    const glm::vec2 part = place - glm::vec2(corner);
    const auto at = [&](int right, int down) {
        const std::size_t row = std::clamp(corner.y + down, 0, size.height - 1);
        const float* texel = &rgba[4 * (row * size.width + (corner.x + right + size.width) % size.width)];
        return glm::vec3(texel[0], texel[1], texel[2]);
    };
    return glm::mix(glm::mix(at(0, 0), at(1, 0), part.x), glm::mix(at(0, 1), at(1, 1), part.x), part.y);
}

/// Each texel is the mean by solid angle of `span` squared finer ones, so a small sun keeps its energy.
template <class Finer> OctahedralMap average(int size, int span, Finer finer) {
    return {size, [&](int x, int y) {
                glm::vec4 sum(0);
                for (int j = y * span; j < (y + 1) * span; ++j) {
                    for (int i = x * span; i < (x + 1) * span; ++i) {
                        sum += glm::vec4(finer(i, j), 1) * OctahedralMap::weight_at(i, j, size * span);
                    }
                }
                return glm::vec3(sum) / sum.w;
            }};
}

Pyramid make_pyramid(const Image& image, int size, float gain) {
    const Size source = image.get_size();
    const std::span<const float> rgba = image.values<float>();
    const int span = (std::max(source.width, 2 * source.height) + size - 1) / size;
    Pyramid pyramid;
    pyramid.push_back(average(size, span, [&](int x, int y) {
        return sample_equirectangular(rgba, source, OctahedralMap::direction_at(x, y, size * span)) / gain;
    }));
    while (pyramid.back().size() > 4) {
        const OctahedralMap& finer = pyramid.back();
        pyramid.push_back(average(finer.size() / 2, 2, [&](int x, int y) { return finer.at(x, y); }));
    }
    return pyramid;
}

using Level = std::vector<glm::vec3>;

/// A blurred level holds the corners of its cells, and not their centres. The octahedron's creases then run
/// through samples, and no interpolation cuts across them. A spare row and column match level 0's border.
template <class Radiance> Level at_corners(int size, Radiance radiance) {
    const auto side = static_cast<std::size_t>(size) + 2;
    Level level(side * side);
    parallel_for(side, [&](std::size_t y) {
        for (std::size_t x = 0; x < side; ++x) {
            const glm::vec2 uv = glm::min(glm::vec2(x, y) / static_cast<float>(size), 1.0f);
            level[y * side + x] = radiance(glm::normalize(OctahedralMap::point_at(uv)));
        }
    });
    return level;
}

/// For narrow lobes. Each sample reads the level whose texels are as large as its share of the lobe
/// (Křivánek and Colbert, "Real-time Shading with Filtered Importance Sampling", 2008).
Level blur_by_sampling(const Pyramid& pyramid, int size, float alpha, int count) {
    struct Sample {
        glm::vec3 direction;
        float weight;
        const OctahedralMap* level;
    };
    const glm::vec3 normal(0, 0, 1);
    const float texel_solid_angle = 4 * pi / static_cast<float>(pyramid[0].size() * pyramid[0].size());
    std::vector<Sample> samples;
    float total = 0;
    for (int i = 0; i < count; ++i) {
        const glm::vec3 h = ggx::sample_visible_normal(normal, alpha, ggx::lattice_point(i, count));
        const glm::vec3 light = glm::reflect(-normal, h);
        if (light.z <= 0) {
            continue;
        }
        const float solid_angle = 4 / (static_cast<float>(count) * ggx::distribution(h.z * h.z, alpha));
        const long level = std::clamp(std::lround(0.5f * std::log2(solid_angle / texel_solid_angle) + 0.5f),
                                      0L, std::ssize(pyramid) - 1);
        samples.push_back({light, ggx::sample_weight(1, light.z, alpha), &pyramid[level]});
        total += samples.back().weight;
    }
    return at_corners(size, [&](const glm::vec3& n) {
        const glm::vec3 t =
            n.x == 0 && n.z == 0 ? glm::vec3(1, 0, 0) : glm::normalize(glm::vec3(n.z, 0, -n.x));
        const glm::vec3 b = glm::cross(n, t);
        glm::vec3 sum(0);
        for (const auto& [d, weight, level] : samples) {
            sum += level->sample(t * d.x + b * d.y + n * d.z) * weight;
        }
        return sum / total;
    });
}

/// For wide lobes, where visiting every texel of a small map is cheap and leaves no noise. `lobe` takes
/// the cosine from the lobe's axis.
template <class Lobe> Level blur_by_summing(const OctahedralMap& source, int size, Lobe lobe) {
    constexpr int steps = 4096;
    std::vector<float> table(2 * steps + 2, 0); // Over cosines from -1 to 1.
    for (int i = 0; i <= steps; ++i) {
        table[steps + i] = lobe((static_cast<float>(i) + 0.5f) / steps);
    }

    std::vector<std::pair<glm::vec3, glm::vec4>> texels;
    for (int y = 0; y < source.size(); ++y) {
        for (int x = 0; x < source.size(); ++x) {
            texels.emplace_back(OctahedralMap::direction_at(x, y, source.size()) * float{steps},
                                glm::vec4(source.at(x, y), 1) *
                                    OctahedralMap::weight_at(x, y, source.size()));
        }
    }
    return at_corners(size, [&](const glm::vec3& axis) {
        glm::vec4 sum(0);
        for (const auto& [direction, weighted] : texels) {
            sum += weighted * table[static_cast<int>(glm::dot(axis, direction) + steps)];
        }
        return glm::vec3(sum) / sum.w;
    });
}

const OctahedralMap& coarse_level(const Pyramid& pyramid) {
    return *std::ranges::find_if(pyramid, [](const OctahedralMap& map) { return map.size() <= 64; });
}

Level blur(const Pyramid& pyramid, int level, int size) {
    constexpr int first_wide_level = 4;
    const float roughness = static_cast<float>(level) / FilteredEnvironment::roughness_steps;
    const float alpha = roughness * roughness;
    if (level < first_wide_level) {
        return blur_by_sampling(pyramid, size, alpha, 8 << (2 * level));
    }
    return blur_by_summing(coarse_level(pyramid), size, [&](float cosine) {
        return ggx::distribution(std::min((1 + cosine) / 2, 1.0f), alpha) *
               ggx::visibility(1, cosine, alpha) * cosine;
    });
}

/// Sets the suns, and blurs the rest.
Level blur_diffusely(const Pyramid& pyramid, int size, Suns& suns) {
    const OctahedralMap& coarse = coarse_level(pyramid);
    const OctahedralMap& fine = pyramid[0];
    const SunFinder finder(coarse, fine);
    suns = finder.suns();
    const auto cosine_lobe = [](float cosine) { return cosine; };
    if (suns.diffuse == glm::mat3(0)) {
        return blur_by_summing(coarse, size, cosine_lobe);
    }
    const OctahedralMap rest = average(coarse.size(), fine.size() / coarse.size(), [&](int x, int y) {
        return finder.holds(OctahedralMap::direction_at(x, y, fine.size())) ? glm::vec3(0) : fine.at(x, y);
    });
    return blur_by_summing(rest, size, cosine_lobe);
}

/// The power of two that puts the brightest value near the top of a half float's range.
float gain_for(const Image& image) {
    float brightest = 0;
    const std::span<const float> rgba = image.values<float>();
    for (std::size_t i = 0; i < rgba.size(); i += 4) {
        brightest = std::max({brightest, rgba[i], rgba[i + 1], rgba[i + 2]});
    }
    return std::ldexp(1.0f, std::ilogb(std::max(brightest, 1e-20f)) - 14);
}

/// The colour of every texel, if they all have the same. Alpha is ignored.
std::optional<glm::vec3> uniform_color_of(const Image& image) {
    const std::span<const float> rgba = image.values<float>();
    const glm::vec3 first(rgba[0], rgba[1], rgba[2]);
    for (std::size_t i = 4; i < rgba.size(); i += 4) {
        if (glm::vec3(rgba[i], rgba[i + 1], rgba[i + 2]) != first) {
            return std::nullopt;
        }
    }
    return first;
}

/// Convolving a constant with a normalised lobe gives that constant, so every level holds the one colour.
FilteredEnvironment uniform_environment(const glm::vec3& color, float gain) {
    constexpr int size = FilteredEnvironment::min_size;
    return {.size = size,
            .gain = gain,
            .texels = std::vector<HalfTexel>(FilteredEnvironment::level_count * Size(size + 2).area(),
                                             glm::packHalf4x16({color / gain, 1}))};
}

} // namespace

FilteredEnvironment filter_environment(const Image& equirectangular) {
    if (const std::optional<glm::vec3> color = uniform_color_of(equirectangular)) {
        return uniform_environment(*color, gain_for(equirectangular));
    }
    const Size source = equirectangular.get_size();
    const auto wanted = static_cast<int>(std::bit_ceil<unsigned>(std::max(source.width, 2 * source.height)));
    FilteredEnvironment result{.size = std::clamp(wanted, FilteredEnvironment::min_size, 512),
                               .gain = gain_for(equirectangular),
                               .texels = {}};

    const auto append = [&](std::span<const glm::vec3> level) {
        for (const glm::vec3& texel : level) {
            result.texels.push_back(glm::packHalf4x16({texel, 1}));
        }
    };
    const Pyramid pyramid = make_pyramid(equirectangular, result.size, result.gain);
    append(pyramid[0].texels_with_border());
    for (int level = 1; level <= FilteredEnvironment::roughness_steps; ++level) {
        append(blur(pyramid, level, result.level_size(level)));
    }
    append(blur_diffusely(pyramid, result.level_size(FilteredEnvironment::level_count - 1), result.suns));
    return result;
}

} // namespace burnish::detail
