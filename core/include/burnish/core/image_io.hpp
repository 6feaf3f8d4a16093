/// Reading and writing picture files. All functions are safe to call from several threads.
#pragma once

#include <burnish/core/image.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

namespace burnish {

/// The longest side that is decoded by default, in pixels. Every OpenGL 4.5 device takes such a texture.
inline constexpr int max_image_side = 16384;

/// The largest picture file that is read: the decoders count its bytes in an `int`.
inline constexpr std::uint64_t max_image_file_bytes = (std::uint64_t{1} << 31U) - 1;

enum class ImageFormat : std::uint8_t { PNG, JPEG, WEBP, RADIANCE, EXR, DDS, OTHER, KTX2 };

/// What a file's header says. `decode_image` gives four channels of this type.
struct ImageHeader {
    ImageFormat format = ImageFormat::OTHER;
    Size size;
    PixelType type = PixelType::UINT8;

    std::uint64_t decoded_bytes() const { return size.area() * 4 * bytes_per_value(type); }
};

/// The content decides the format: PNG, JPEG, WebP, Radiance .hdr, OpenEXR, DDS, KTX2, BMP, TGA or GIF.
/// Throws `LoadError`.
ImageHeader read_image_header(std::span<const std::byte> file);

/// Decodes to RGBA, ignoring colour profiles. Throws `LoadError`, also for a side past `max_side`.
Image decode_image(std::span<const std::byte> file, int max_side = max_image_side);

/// As `decode_image`, with the path in any error.
Image load_image(const std::filesystem::path& path);

/// PNG takes UINT8 and UINT16. JPEG and WebP take UINT8; JPEG is laid on white, and WebP is lossless.
/// EXR takes FLOAT32 and UINT32.
std::vector<std::byte> encode_image(const Image& image, ImageFormat format);

/// A lossless animation that loops, from UINT8 frames of `height` rows that lie one below the other.
std::vector<std::byte> encode_animated_webp(const Image& frames, int height, float fps);

/// The suffix picks the format: .png, .jpg, .jpeg, .webp or .exr. The file appears whole or not at all.
void save_image(const Image& image, const std::filesystem::path& path);

} // namespace burnish
