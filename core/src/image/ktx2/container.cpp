#include "image/ktx2/container.hpp"

#include <burnish/core/detail/files.hpp>
#include <burnish/core/errors.hpp>

#include "image/ktx2/plain.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace burnish::ktx2 {
namespace {

/// The header's 32-bit fields, in their order after the identifier.
struct Header {
    std::uint32_t vk_format, type_size, width, height, depth, layers, faces, levels, supercompression;
};

// Colour models of the data format descriptor.
constexpr int etc1s_model = 163;
constexpr int uastc_model = 166;

/// The value of a key, up to its first NUL. A key that is absent gives a view whose `data()` is null.
std::string_view value_of(Bytes pairs, std::string_view key) {
    for (std::uint64_t at = 0; at + 4 <= pairs.size();) {
        const std::uint64_t length = number_at<std::uint32_t>(pairs, at);
        const std::string_view pair = detail::as_text(part_of(pairs, {at + 4, length}));
        if (pair.size() > key.size() && pair.starts_with(key) && pair[key.size()] == '\0') {
            const std::string_view value = pair.substr(key.size() + 1);
            return value.substr(0, value.find('\0'));
        }
        at += 4 + (length + 3) / 4 * 4;
    }
    return {};
}

void require_one_picture(const Header& header, Bytes pairs) {
    const auto refuse = [](std::string_view kind) {
        throw LoadError(fmt::format("the KTX2 file is {}, and only single 2D images are supported", kind));
    };
    if (header.faces > 1) {
        refuse("a cube map");
    }
    if (header.depth > 1) {
        refuse("a 3D texture");
    }
    if (header.layers > 1) {
        refuse(value_of(pairs, "KTXanimData").data() ? "a video" : "an array texture");
    }
}

/// The numbers are the colour models of the Khronos Data Format Specification.
std::string format_name(int model, std::uint32_t vk_format) {
    switch (model) {
    case 128:
    case 129:
    case 130:
    case 131:
    case 132:
    case 134: return fmt::format("BC{}", model - 127);
    case 133: return "BC6H";
    case 160: return "ETC1";
    case 161: return "ETC2 or EAC";
    case 162: return "ASTC";
    case 164:
    case 165: return "PVRTC";
    case 167:
    case 168: return "UASTC HDR";
    case 169: return "XUASTC";
    default:
        return vk_format == 0 ? fmt::format("colour model {}", model) : fmt::format("VkFormat {}", vk_format);
    }
}

Coding coding_of(int model, std::uint32_t vk_format) {
    if (vk_format == 0 && (model == etc1s_model || model == uastc_model)) {
        return model == etc1s_model ? Coding::ETC1S : Coding::UASTC;
    }
    if (!find_plain_format(vk_format)) {
        throw LoadError(
            fmt::format("the KTX2 file's format, {}, is not supported: save it as ETC1S, UASTC or RGBA",
                        format_name(model, vk_format)));
    }
    return Coding::PLAIN;
}

Supercompression supercompression_of(std::uint32_t scheme, Coding coding) {
    if (scheme > static_cast<std::uint32_t>(Supercompression::ZLIB)) {
        throw LoadError(fmt::format("the KTX2 file's supercompression scheme, {}, is not supported", scheme));
    }
    const auto supercompression = static_cast<Supercompression>(scheme);
    if ((supercompression == Supercompression::BASIS_LZ) != (coding == Coding::ETC1S)) {
        refuse_as_corrupt("it has only one of ETC1S and BasisLZ, which go together");
    }
    return supercompression;
}

/// For ETC1S and UASTC, the channel ids of the descriptor's samples tell.
Layout layout_from(Bytes descriptor, Coding coding, std::uint32_t vk_format) {
    if (const std::optional<PlainFormat> plain = find_plain_format(vk_format)) {
        return plain->channels == 1 ? Layout::R : Layout::RGBA;
    }
    constexpr std::size_t first_sample = 28;
    constexpr std::size_t sample_bytes = 16;
    const auto channel = [&](std::size_t sample) {
        const std::size_t at = first_sample + sample * sample_bytes + 3;
        return at < descriptor.size() ? number_at<std::uint8_t>(descriptor, at) & 15 : 0;
    };
    if (coding == Coding::ETC1S && channel(0) == 3) { // RRR, and then GGG, AAA or nothing.
        return channel(1) == 4 ? Layout::G_IN_ALPHA : channel(1) == 15 ? Layout::RGBA : Layout::R;
    }
    switch (coding == Coding::UASTC ? channel(0) : 0) {
    case 4: return Layout::R;
    case 5: return Layout::G_IN_ALPHA;
    case 6: return Layout::RG;
    default: return Layout::RGBA;
    }
}

std::string_view swizzle_of(Bytes pairs) {
    const std::string_view swizzle = value_of(pairs, "KTXswizzle");
    if (!swizzle.empty() &&
        (swizzle.size() != 4 || swizzle.find_first_not_of("rgba01") != std::string_view::npos)) {
        refuse_as_corrupt("KTXswizzle is not four of r, g, b, a, 0 and 1");
    }
    return swizzle;
}

int side_of(std::uint32_t pixels) { return static_cast<int>(std::min<std::uint32_t>(pixels, INT32_MAX)); }

} // namespace

Bytes part_of(Bytes bytes, Extent extent) {
    if (extent.offset > bytes.size() || extent.length > bytes.size() - extent.offset) {
        throw LoadError("the KTX2 file is cut short");
    }
    return bytes.subspan(extent.offset, extent.length);
}

void refuse_as_corrupt(std::string_view fault) {
    throw LoadError(fmt::format("the KTX2 file is corrupt: {}", fault));
}

Container read_container(Bytes file) {
    const auto header = number_at<Header>(file, 12);
    const Bytes descriptor = part_of(file, extent_at<std::uint32_t>(file, 48));
    const Bytes pairs = part_of(file, extent_at<std::uint32_t>(file, 56));
    require_one_picture(header, pairs);
    if (header.width == 0) {
        refuse_as_corrupt("its width is 0");
    }

    constexpr int srgb_transfer = 2;
    const Coding coding = coding_of(number_at<std::uint8_t>(descriptor, 12), header.vk_format);
    return {.size = {side_of(header.width), side_of(std::max(header.height, 1U))}, // A 1D texture has 0 rows.
            .vk_format = header.vk_format,
            .level_count = std::max(header.levels, 1U),
            .coding = coding,
            .supercompression = supercompression_of(header.supercompression, coding),
            .layout = layout_from(descriptor, coding, header.vk_format),
            .is_srgb = number_at<std::uint8_t>(descriptor, 14) == srgb_transfer,
            .is_premultiplied = (number_at<std::uint8_t>(descriptor, 15) & 1U) != 0,
            .orientation = value_of(pairs, "KTXorientation"),
            .swizzle = swizzle_of(pairs),
            .global_data = extent_at<std::uint64_t>(file, 64),
            .level = extent_at<std::uint64_t>(file, 80)};
}

} // namespace burnish::ktx2
