#include "image/stb.hpp"

#include <burnish/core/errors.hpp>

#include <cstdlib>

namespace {

/// The largest allocation that stb_image may make. It trusts any length in a file, and inflates without
/// bound.
thread_local std::size_t stb_budget = 0;
constexpr std::size_t stb_own_tables = 1U << 20U;

void* reallocate_for_stb(void* memory, std::size_t bytes) {
    return bytes <= stb_budget + stb_own_tables ? std::realloc(memory, bytes) : nullptr;
}

} // namespace

#define STBI_MALLOC(bytes) reallocate_for_stb(nullptr, bytes)
#define STBI_REALLOC(memory, bytes) reallocate_for_stb(memory, bytes)
#define STBI_FREE(memory) std::free(memory)
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_NO_STDIO
#define STBI_FAILURE_USERMSG
#define STBI_ONLY_PNG
#define STBI_ONLY_HDR
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#define STBI_ONLY_GIF
#include <stb_image.h>

#include <cstring>
#include <memory>
#include <string>

namespace burnish::stb {
namespace {

/// Feeds stb_image, and stops it at the end of the file. Left alone it reads zeros from there on, which
/// turns a cut file into a black picture and makes its Radiance decoder loop for ever.
struct Reader {
    std::span<const std::byte> rest;
    bool ran_out = false;

    static int read(void* user, char* into, int wanted) {
        Reader& self = *static_cast<Reader*>(user);
        if (self.rest.empty()) {
            // Ones are a run of length 1 to every run-length decoder, so each one finishes.
            self.ran_out = true;
            std::memset(into, 1, wanted);
            return wanted;
        }
        const std::size_t count = std::min<std::size_t>(wanted, self.rest.size());
        std::memcpy(into, self.rest.data(), count);
        self.rest = self.rest.subspan(count);
        return static_cast<int>(count);
    }

    static void skip(void* user, int count) {
        Reader& self = *static_cast<Reader*>(user);
        self.rest = self.rest.subspan(std::min<std::size_t>(count, self.rest.size()));
    }

    static int at_end(void* user) { return static_cast<Reader*>(user)->rest.empty() ? 1 : 0; }
};

void* load(Reader& reader, PixelType type, Size& size) {
    const stbi_io_callbacks callbacks{Reader::read, Reader::skip, Reader::at_end};
    int channels = 0;
    switch (type) {
    case PixelType::FLOAT32:
        return stbi_loadf_from_callbacks(&callbacks, &reader, &size.width, &size.height, &channels, 4);
    case PixelType::UINT16:
        return stbi_load_16_from_callbacks(&callbacks, &reader, &size.width, &size.height, &channels, 4);
    default: return stbi_load_from_callbacks(&callbacks, &reader, &size.width, &size.height, &channels, 4);
    }
}

} // namespace

Size size_of(std::span<const std::byte> file) {
    Size size;
    const bool known =
        stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(file.data()), static_cast<int>(file.size()),
                              &size.width, &size.height, nullptr) != 0;
    return known ? Size(size.width, std::abs(size.height)) : Size(); // A top-down BMP's height is negative.
}

Image decode(std::span<const std::byte> file, const ImageHeader& header) {
    const PixelType type = header.type;
    stb_budget = 3 * (header.decoded_bytes() + file.size()); // It grows its buffers by doubling.
    Reader reader{file};
    Size size;
    const std::unique_ptr<void, decltype(&stbi_image_free)> pixels(load(reader, type, size), stbi_image_free);
    if (reader.ran_out) {
        throw LoadError("the image is cut short");
    }
    if (!pixels) {
        const char* reason = stbi_failure_reason();
        throw LoadError(std::string("the image cannot be decoded: ") + (reason ? reason : "it is corrupt"));
    }
    Image image(size, 4, type);
    std::memcpy(image.bytes().data(), pixels.get(), image.bytes().size());
    return image;
}

} // namespace burnish::stb
