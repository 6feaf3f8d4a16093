#include "image/exr.hpp"

#include <burnish/core/detail/files.hpp>
#include <burnish/core/detail/require.hpp>

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>

namespace burnish::exr {

std::vector<std::byte> encode(const Image& image) {
    const bool is_float = image.get_type() == PixelType::FLOAT32;
    detail::require(is_float || image.get_type() == PixelType::UINT32,
                    "EXR holds only floats and unsigned 32-bit values");
    const Imf::PixelType type = is_float ? Imf::FLOAT : Imf::UINT;
    const auto count = static_cast<std::size_t>(image.get_channels());

    Imf::Header header(image.get_size().width, image.get_size().height);
    Imf::FrameBuffer frame;
    for (std::size_t channel = 0; channel < count; ++channel) {
        const std::string name(1, count == 1 ? 'Y' : "RGBA"[channel]);
        header.channels().insert(name, Imf::Channel(type));
        frame.insert(name, Imf::Slice::Make(type, &image.bytes()[4 * channel], header.dataWindow(), 4 * count,
                                            image.row_bytes()));
    }
    Imf::StdOSStream stream;
    {
        Imf::OutputFile file(stream, header, 0); // Its destructor writes the table of offsets.
        file.setFrameBuffer(frame);
        file.writePixels(image.get_size().height);
    }
    const std::string text = stream.str();
    const std::span<const std::byte> bytes = std::as_bytes(std::span(text));
    return {bytes.begin(), bytes.end()};
}

} // namespace burnish::exr
