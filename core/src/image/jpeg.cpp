// libjpeg's own interface reports every warning, where TurboJPEG's keeps only the first. Its handlers must
// not return from an error, so they throw.
#include "image/jpeg.hpp"

#include <burnish/core/detail/memory.hpp>
#include <burnish/core/errors.hpp>

#include <fmt/format.h>

#include <array>
#include <cstdio>
#include <cstdlib>

#include <jpeglib.h>

#include <jerror.h>

namespace burnish::jpeg {
namespace {

[[noreturn]] void throw_message(j_common_ptr codec) {
    std::array<char, JMSG_LENGTH_MAX> reason{};
    codec->err->format_message(codec, reason.data());
    if (codec->is_decompressor) {
        throw LoadError(fmt::format("the JPEG cannot be decoded: {}", reason.data()));
    }
    throw Error(fmt::format("cannot encode the JPEG: {}", reason.data()));
}

/// Stray bytes between segments are harmless and common. Missing ones are only a warning too, and would leave
/// grey rows.
void throw_if_cut_short(j_common_ptr codec, int /*level*/) {
    if (codec->err->msg_code == JWRN_JPEG_EOF || codec->err->msg_code == JWRN_HIT_MARKER) {
        throw_message(codec);
    }
}

/// Each scan of a progressive file passes over the whole picture, and may be a few bytes long.
void limit_scans(j_common_ptr codec) {
    constexpr int max_scans = 500;
    if (reinterpret_cast<j_decompress_ptr>(codec)->input_scan_number > max_scans) {
        throw LoadError(fmt::format("the JPEG has more than {} scans", max_scans));
    }
}

/// Owns a `jpeg_compress_struct` or `jpeg_decompress_struct`.
template <class State> struct Codec : State {
    Codec() : State() {
        this->err = jpeg_std_error(&errors);
        errors.error_exit = throw_message;
        errors.emit_message = throw_if_cut_short;
    }
    Codec(const Codec&) = delete;
    Codec& operator=(const Codec&) = delete;
    ~Codec() { jpeg_destroy(reinterpret_cast<j_common_ptr>(static_cast<State*>(this))); }

    jpeg_error_mgr errors{};
};

void read_header(jpeg_decompress_struct& decoder, std::span<const std::byte> file) {
    jpeg_create_decompress(&decoder);
    jpeg_mem_src(&decoder, reinterpret_cast<const unsigned char*>(file.data()), file.size());
    jpeg_read_header(&decoder, TRUE);
}

std::vector<JSAMPROW> rows_of(Image& image) {
    std::vector<JSAMPROW> rows(image.get_size().height);
    for (std::size_t y = 0; y < rows.size(); ++y) {
        rows[y] = &image.values<std::uint8_t>()[y * image.row_bytes()];
    }
    return rows;
}

/// Collects an encoder's output in a vector.
struct Destination : jpeg_destination_mgr {
    Destination() : jpeg_destination_mgr() {
        init_destination = [](j_compress_ptr encoder) { grow(encoder); };
        empty_output_buffer = grow;
        term_destination = [](j_compress_ptr encoder) {
            auto& self = static_cast<Destination&>(*encoder->dest);
            self.bytes.resize(self.bytes.size() - self.free_in_buffer);
        };
    }

    static boolean grow(j_compress_ptr encoder) {
        auto& self = static_cast<Destination&>(*encoder->dest);
        const std::size_t full = self.bytes.size();
        self.free_in_buffer = full + 16384;
        self.bytes.resize(full + self.free_in_buffer);
        self.next_output_byte = reinterpret_cast<JOCTET*>(&self.bytes[full]);
        return TRUE;
    }

    std::vector<std::byte> bytes;
};

} // namespace

Size size_of(std::span<const std::byte> file) {
    Codec<jpeg_decompress_struct> decoder;
    read_header(decoder, file);
    return {static_cast<int>(decoder.image_width), static_cast<int>(decoder.image_height)};
}

Image decode(std::span<const std::byte> file) {
    Codec<jpeg_decompress_struct> decoder;
    read_header(decoder, file);
    jpeg_progress_mgr progress{};
    progress.progress_monitor = limit_scans;
    decoder.progress = &progress;
    decoder.out_color_space = JCS_EXT_RGBA;
    Image image({static_cast<int>(decoder.image_width), static_cast<int>(decoder.image_height)}, 4,
                PixelType::UINT8);
    detail::map_pages_now(image.bytes().data(), image.bytes().size());
    std::vector<JSAMPROW> rows = rows_of(image);
    jpeg_start_decompress(&decoder);
    while (decoder.output_scanline < rows.size()) {
        jpeg_read_scanlines(&decoder, &rows[decoder.output_scanline], rows.size() - decoder.output_scanline);
    }
    jpeg_finish_decompress(&decoder);
    return image;
}

std::vector<std::byte> encode(Image rgba) {
    constexpr int quality = 95;
    Codec<jpeg_compress_struct> encoder;
    jpeg_create_compress(&encoder);
    Destination destination;
    encoder.dest = &destination;
    encoder.image_width = rgba.get_size().width;
    encoder.image_height = rgba.get_size().height;
    encoder.input_components = 4;
    encoder.in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(&encoder);
    jpeg_set_quality(&encoder, quality, TRUE);
    encoder.comp_info[0].h_samp_factor = encoder.comp_info[0].v_samp_factor = 1; // No chroma subsampling.
    std::vector<JSAMPROW> rows = rows_of(rgba);
    jpeg_start_compress(&encoder, TRUE);
    jpeg_write_scanlines(&encoder, rows.data(), rows.size());
    jpeg_finish_compress(&encoder);
    return std::move(destination.bytes);
}

} // namespace burnish::jpeg
