#include <burnish/core/color.hpp>
#include <burnish/shading/detail/packed_maps.hpp>

#include <glm/packing.hpp>

namespace burnish::detail {
namespace {

template <class T> void append_texels(std::span<const T> values, bool srgb, std::vector<glm::uvec2>& texels) {
    const float white = std::is_integral_v<T> ? static_cast<float>(std::numeric_limits<T>::max()) : 1;
    for (std::size_t i = 0; i < values.size(); i += 4) {
        glm::vec4 texel = glm::vec4(values[i], values[i + 1], values[i + 2], values[i + 3]) / white;
        for (int c = 0; c < 3 && srgb && sizeof(T) == 1; ++c) {
            texel[c] = srgb_to_linear(texel[c]);
        }
        texels.emplace_back(glm::packHalf2x16({texel.r, texel.g}), glm::packHalf2x16({texel.b, texel.a}));
    }
}

} // namespace

std::vector<Row> pack_maps(std::span<const SampledImage> images) {
    std::vector<Row> rows;
    std::vector<glm::uvec2> texels;
    for (const SampledImage& map : images) {
        const std::vector<Image> levels = make_levels(map.image->get_pixels(), map.role);
        const Size size = levels.front().get_size();
        rows.emplace_back(4 * images.size() + texels.size(), size.width, size.height, levels.size());
        rows.emplace_back(index_of(map.options.wrap), index_of(map.options.wrap_v.value_or(map.options.wrap)),
                          index_of(map.options.filter), 0);
        for (const Image& level : levels) {
            with_value_type(level.get_type(),
                            [&]<class T>(T) { append_texels(level.values<T>(), map.role.srgb, texels); });
        }
    }
    texels.emplace_back(0);
    for (std::size_t i = 0; i + 1 < texels.size(); i += 2) {
        rows.emplace_back(texels[i], texels[i + 1]);
    }
    return rows;
}

} // namespace burnish::detail
