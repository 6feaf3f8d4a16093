#include "image/ktx2/ktx2.hpp"

#include "image/ktx2/bands.hpp"
#include "image/ktx2/etc1s.hpp"
#include "image/ktx2/metadata.hpp"
#include "image/ktx2/plain.hpp"
#include "image/ktx2/uastc.hpp"

#include <fmt/format.h>
#include <zlib.h>
#include <zstd.h>

namespace burnish::ktx2 {
namespace {

/// Returns how many bytes it wrote. Neither library allocates in proportion to what the stream claims.
std::size_t inflate_level(Supercompression scheme, Bytes from, std::span<std::byte> to) {
    if (scheme == Supercompression::ZSTANDARD) {
        const std::size_t result = ZSTD_decompress(to.data(), to.size(), from.data(), from.size());
        if (ZSTD_isError(result) != 0) {
            refuse_as_corrupt(fmt::format("Zstandard says \"{}\"", ZSTD_getErrorName(result)));
        }
        return result;
    }
    uLongf length = to.size();
    const int status = uncompress(reinterpret_cast<Bytef*>(to.data()), &length,
                                  reinterpret_cast<const Bytef*>(from.data()), from.size());
    if (status != Z_OK) {
        refuse_as_corrupt(fmt::format("zlib says \"{}\"", zError(status)));
    }
    return length;
}

/// For UASTC and plain formats. The picture's size sets the level's length, which is at most that of the
/// decoded blocks. The length that the file states is not used.
Image decode_level(Bytes file, const Container& container) {
    const std::optional<PlainFormat> plain = find_plain_format(container.vk_format);
    const Size size = container.size;
    const std::size_t length =
        plain ? size.area() * plain->texel_bytes() : block_count(size) * uastc_block_bytes;
    const auto decode_texels = [&](Bytes level) {
        if (level.size() != length) {
            refuse_as_corrupt(fmt::format("its {}x{} pixels need {} bytes, and it has {}", size.width,
                                          size.height, length, level.size()));
        }
        return plain ? decode_plain(level, size, *plain) : decode_uastc(level, size);
    };

    const Bytes stored = part_of(file, container.level);
    if (container.supercompression == Supercompression::NONE) {
        return decode_texels(stored);
    }
    // Left unset, so that a short stream which claims a large picture touches few pages.
    const auto inflated =
        std::make_unique_for_overwrite<std::byte[]>(length); // NOLINT(modernize-avoid-c-arrays)
    return decode_texels(
        {inflated.get(), inflate_level(container.supercompression, stored, {inflated.get(), length})});
}

} // namespace

ImageHeader read_header(Bytes file) {
    const Container container = read_container(file);
    const std::optional<PlainFormat> plain = find_plain_format(container.vk_format);
    return {ImageFormat::KTX2, container.size, plain ? plain->decoded_type() : PixelType::UINT8};
}

Image decode(Bytes file) {
    const Container container = read_container(file);
    Image image =
        container.coding == Coding::ETC1S ? decode_etc1s(file, container) : decode_level(file, container);
    apply_metadata(container, image);
    return image;
}

} // namespace burnish::ktx2
