/// Fills an image on several threads, in bands of rows.
#pragma once

#include <burnish/core/detail/memory.hpp>
#include <burnish/core/detail/parallel.hpp>
#include <burnish/core/image.hpp>

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>

namespace burnish::ktx2 {

/// 4x4 texels in rows from the top. Each has red in its low byte, and alpha in its high one.
using Block = std::array<std::uint32_t, 16>;

/// The value of a channel at full strength.
template <class T> constexpr T full = std::is_integral_v<T> ? std::numeric_limits<T>::max() : T{1};

constexpr std::size_t blocks_along(int pixels) { return (static_cast<std::size_t>(pixels) + 3) / 4; }
constexpr std::size_t block_count(Size size) { return blocks_along(size.width) * blocks_along(size.height); }

/// Calls `task(band, first_row)` in parallel. Each band starts on a row of blocks.
template <class Task> void for_each_band(const Image& image, const Task& task) {
    constexpr int band_pixels = 1 << 17; // Enough to be worth a thread, and few enough to stay in the cache.
    const int height = image.get_size().height;
    const int rows = 4 * std::max(band_pixels / 4 / image.get_size().width, 1);
    detail::parallel_for((height - 1) / rows + 1, [&](std::size_t index) {
        const int first_row = static_cast<int>(index) * rows;
        task(image.rows(first_row, std::min(rows, height - first_row)), first_row);
    });
}

/// An RGBA image, whose bands `fill(band, first_row)` writes.
template <class Fill> Image image_from_bands(Size size, PixelType type, const Fill& fill) {
    Image image(size, 4, type);
    for_each_band(image, [&](Image band, int first_row) {
        detail::map_pages_now(band.bytes().data(), band.bytes().size());
        fill(band, first_row);
    });
    return image;
}

/// Leaves out what lies past the image's edges.
inline void store_block(const Block& block, int x, int y, Image& image) {
    const std::size_t row_bytes = image.row_bytes();
    const std::size_t columns = std::min(4, image.get_size().width - x);
    const std::size_t rows = std::min(4, image.get_size().height - y);
    std::byte* corner = image.bytes().data() + y * row_bytes + x * sizeof(std::uint32_t);
    for (std::size_t row = 0; row < rows; ++row) {
        if (columns == 4) { // A copy of constant length is one instruction.
            std::memcpy(corner + row * row_bytes, &block[4 * row], 16);
        } else {
            std::memcpy(corner + row * row_bytes, &block[4 * row], 4 * columns);
        }
    }
}

/// An 8-bit RGBA image, from `block_at(index)` for each block in raster order.
template <class BlockAt> Image image_from_blocks(Size size, const BlockAt& block_at) {
    return image_from_bands(size, PixelType::UINT8, [&](Image& band, int first_row) {
        std::size_t index = first_row / 4 * blocks_along(size.width);
        for (int y = 0; y < band.get_size().height; y += 4) {
            for (int x = 0; x < size.width; x += 4) {
                store_block(block_at(index++), x, y, band);
            }
        }
    });
}

} // namespace burnish::ktx2
