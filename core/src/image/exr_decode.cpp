#include "image/exr.hpp"
#include "image/exr_channels.hpp"

#include <burnish/core/detail/files.hpp>
#include <burnish/core/errors.hpp>
#include <burnish/core/image_io.hpp>

#include <Iex.h>
#include <ImfAttribute.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfPartType.h>
#include <ImfRgbaFile.h>
#include <ImfVersion.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glm/vec4.hpp>

#include <algorithm>
#include <cstring>

namespace burnish::exr {
namespace {

using Bytes = std::span<const std::byte>;

/// Read errors are Iex's, since OpenEXR's decoding tasks catch only those.
class MemoryStream final : public Imf::IStream {
public:
    explicit MemoryStream(Bytes file) : IStream("in memory"), file_(file) {}

    bool read(char* out, int size) override {
        std::ranges::copy(take(size), out);
        return at_ < file_.size();
    }
    std::uint64_t tellg() override { return at_; }
    void seekg(std::uint64_t position) override { at_ = position; }

    std::string_view take(std::int64_t size) {
        if (size < 0 || at_ > file_.size() || static_cast<std::uint64_t>(size) > file_.size() - at_) {
            throw Iex::InputExc("it is cut short");
        }
        return detail::as_text(file_.subspan(std::exchange(at_, at_ + size), size));
    }
    int take_int() {
        int value = 0;
        std::memcpy(&value, take(sizeof value).data(), sizeof value);
        return value;
    }
    /// Passes its closing null too.
    std::string take_name() {
        std::string name;
        while (const char letter = take(1).front()) {
            name += letter;
        }
        return name;
    }

private:
    Bytes file_;
    std::uint64_t at_ = 0;
};

Size size_of_window(const Imath::Box2i& window) {
    const auto side = [](std::int64_t low, std::int64_t high) {
        return static_cast<int>(std::clamp<std::int64_t>(high - low + 1, 0, INT32_MAX));
    };
    return {side(window.min.x, window.max.x), side(window.min.y, window.max.y)};
}

/// OpenEXR reads a known type to its natural end, whatever size it states. If the two differed, it would go
/// on at another place than the check below does.
void require_stated_size(const std::string& type, std::string_view value, int version) {
    Imf::staticInitialize();
    if (!Imf::Attribute::knownType(type.c_str())) {
        return;
    }
    MemoryStream stream(std::as_bytes(std::span(value)));
    const std::unique_ptr<Imf::Attribute> attribute(Imf::Attribute::newAttribute(type.c_str()));
    attribute->readValueFrom(stream, static_cast<int>(value.size()), version);
    if (stream.tellg() != value.size()) {
        throw Iex::InputExc("an attribute is shorter than it says");
    }
}

/// OpenEXR allocates what an attribute claims before reading it, so each is first found to lie in the file.
/// A header is a list of name, type, size and value, which an empty name ends ("OpenEXR File Layout").
std::vector<Imf::Header> read_headers(Bytes file) {
    constexpr std::size_t max_parts = 1024;
    MemoryStream stream(file);
    stream.take_int(); // The magic number.
    int version = stream.take_int();
    std::vector<Imf::Header> headers;
    while (headers.empty() || (Imf::isMultiPart(version) && headers.size() < max_parts)) {
        const std::uint64_t start = stream.tellg();
        while (!stream.take_name().empty()) {
            const std::string type = stream.take_name();
            require_stated_size(type, stream.take(stream.take_int()), version);
        }
        if (stream.tellg() == start + 1) {
            return headers;
        }
        stream.seekg(start);
        headers.emplace_back().readFrom(stream, version);
    }
    if (Imf::isMultiPart(version)) {
        throw Iex::InputExc(fmt::format("it has more than {} parts", max_parts));
    }
    return headers;
}

/// The limits see only the display window. This bounds what OpenEXR allocates for the data window and tiles.
void require_modest_sizes(const Imf::Header& header, std::size_t file_bytes) {
    const Size data = size_of_window(header.dataWindow());
    const std::size_t allowed = 4 * size_of_window(header.displayWindow()).area() + (1U << 20U);
    if (std::max(data.width, data.height) > 2 * max_image_side || data.area() > allowed) {
        throw Iex::InputExc("its data window is far larger than its display window or the limit");
    }
    if (header.hasTileDescription()) {
        const std::uint64_t tile =
            std::uint64_t{header.tileDescription().xSize} * header.tileDescription().ySize;
        if (tile == 0 || tile > allowed || data.area() / tile > file_bytes / sizeof(std::uint64_t)) {
            throw Iex::InputExc("its tiles do not fit its size");
        }
    }
}

struct Part {
    int number = 0;
    Imf::Header header;
    ChannelChoice channels;
};

Part choose_part(const std::vector<Imf::Header>& headers) {
    Part best;
    std::vector<std::string> names;
    for (int number = 0; const Imf::Header& header : headers) {
        names.clear();
        for (auto channel = header.channels().begin(); channel != header.channels().end(); ++channel) {
            names.emplace_back(channel.name());
        }
        const bool is_deep = header.hasType() && Imf::isDeepData(header.type());
        if (ChannelChoice choice = choose_channels(names); !is_deep && choice.rank > best.channels.rank) {
            best = {number, header, std::move(choice)};
        }
        ++number;
    }
    if (best.channels.rank == 0) {
        throw Iex::InputExc(fmt::format("it is deep, or its channels are neither colour nor grey: {:.200}",
                                        fmt::format("{}", fmt::join(names, ", "))));
    }
    return best;
}

std::span<glm::vec4> texels_of(Image& image) {
    return {reinterpret_cast<glm::vec4*>(image.bytes().data()), image.get_size().area()};
}

/// Only OpenEXR's RGBA interface rebuilds colour from luminance and subsampled chroma.
void read_chroma(MemoryStream& stream, const Part& part, std::span<glm::vec4> texels) {
    if (part.number != 0) {
        throw Iex::InputExc("luminance and chroma can be read only from the first part");
    }
    const std::string& prefix = part.channels.layer;
    Imf::RgbaInputFile file(stream, prefix.substr(0, prefix.size() - 1), 0);
    const Imath::Box2i& window = part.header.dataWindow();
    std::vector<Imf::Rgba> halves(texels.size());
    file.setFrameBuffer(Imf::ComputeBasePointer(halves.data(), window), 1, size_of_window(window).width);
    file.readPixels(window.min.y, window.max.y);
    std::ranges::transform(halves, texels.begin(), [](const Imf::Rgba& texel) {
        return glm::vec4(float{texel.r}, float{texel.g}, float{texel.b}, float{texel.a});
    });
}

void read_channels(MemoryStream& stream, const Part& part, std::span<glm::vec4> texels) {
    Imf::MultiPartInputFile file(stream, 0, false);
    Imf::InputPart input(file, part.number);
    const Imath::Box2i& window = part.header.dataWindow();
    Imf::FrameBuffer frame;
    for (int channel = 0; const std::string& name : part.channels.rgba) {
        if (!name.empty()) {
            frame.insert(name, Imf::Slice::Make(Imf::FLOAT, &texels[0][channel], window, sizeof(glm::vec4),
                                                sizeof(glm::vec4) * size_of_window(window).width));
        }
        ++channel;
    }
    input.setFrameBuffer(frame);
    input.readPixels(window.min.y, window.max.y);
    if (part.channels.is_grey()) {
        for (glm::vec4& texel : texels) {
            texel.g = texel.b = texel.r;
        }
    }
}

/// The display window's pixels: those that the data window lacks are `empty`, and overscan is cut off.
Image to_display_window(Image data, const Imf::Header& header, const glm::vec4& empty) {
    const Imath::Box2i& from = header.dataWindow();
    const Imath::Box2i& to = header.displayWindow();
    if (from == to) {
        return data;
    }
    Image image(size_of_window(to), 4, PixelType::FLOAT32);
    const std::span<glm::vec4> source = texels_of(data);
    auto out = texels_of(image).begin();
    for (int y = to.min.y; y <= to.max.y; ++y) {
        for (int x = to.min.x; x <= to.max.x; ++x) {
            *out++ = from.intersects(Imath::V2i(x, y))
                         ? source[std::int64_t{y - from.min.y} * data.get_size().width + (x - from.min.x)]
                         : empty;
        }
    }
    return image;
}

template <class Read> auto with_load_errors(Read read) {
    try {
        return read();
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& error) {
        throw LoadError(fmt::format("the EXR cannot be decoded: {}", error.what()));
    }
}

} // namespace

Size size_of(Bytes file) {
    return with_load_errors(
        [&] { return size_of_window(choose_part(read_headers(file)).header.displayWindow()); });
}

Image decode(Bytes file) {
    return with_load_errors([&] {
        const std::vector<Imf::Header> headers = read_headers(file);
        for (const Imf::Header& header : headers) {
            require_modest_sizes(header, file.size());
        }
        const Part part = choose_part(headers);
        const glm::vec4 empty(0, 0, 0, part.channels.rgba[3].empty() ? 1 : 0);
        Image data(size_of_window(part.header.dataWindow()), 4, PixelType::FLOAT32);
        std::ranges::fill(texels_of(data), empty);
        MemoryStream stream(file);
        (part.channels.has_chroma ? read_chroma : read_channels)(stream, part, texels_of(data));
        return to_display_window(std::move(data), part.header, empty);
    });
}

} // namespace burnish::exr
