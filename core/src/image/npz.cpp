#include <burnish/core/detail/npz.hpp>

#include <burnish/core/detail/files.hpp>
#include <burnish/core/enum_names.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <minizip/zip.h>

#include <algorithm>

namespace burnish::detail {
namespace {

/// Version 1.0 of the format that numpy.lib.format describes.
std::string npy_header(const NamedArray& array) {
    constexpr std::size_t size = 128;
    constexpr std::string_view magic("\x93NUMPY\x01\x00\x76\x00",
                                     10); // The last two count the rest of the header.
    const std::string_view type =
        array.is_boolean
            ? "|b1"
            : names("|u1", "<u2", "<u4", "<i4", "<f4").at(static_cast<std::size_t>(array.values.get_type()));
    std::string header = fmt::format("{}{{'descr': '{}', 'fortran_order': False, 'shape': ({},), }}", magic,
                                     type, fmt::join(array.shape, ", "));
    header.resize(size - 1, ' ');
    return header + '\n';
}

bool write_bytes(zipFile archive, std::span<const std::byte> bytes) {
    constexpr std::size_t max_chunk = 1U << 30U; // The library counts in 32 bits.
    bool written = true;
    for (std::size_t first = 0; written && first < bytes.size(); first += max_chunk) {
        written =
            zipWriteInFileInZip(archive, &bytes[first],
                                static_cast<unsigned>(std::min(max_chunk, bytes.size() - first))) == ZIP_OK;
    }
    return written;
}

bool write_array(zipFile archive, const NamedArray& array) {
    const std::string header = npy_header(array);
    const bool is_large = array.values.bytes().size() >= std::size_t{1} << 31U;
    return zipOpenNewFileInZip64(archive, (array.name + ".npy").c_str(), nullptr, nullptr, 0, nullptr, 0,
                                 nullptr, Z_DEFLATED, Z_BEST_SPEED, is_large ? 1 : 0) == ZIP_OK &&
           write_bytes(archive, std::as_bytes(std::span(header))) &&
           write_bytes(archive, array.values.bytes()) && zipCloseFileInZip(archive) == ZIP_OK;
}

} // namespace

void save_npz(const std::vector<NamedArray>& arrays, const std::filesystem::path& path) {
    replace_file(path, [&](const std::filesystem::path& partial) {
        std::unique_ptr<void, void (*)(zipFile)> archive(zipOpen64(partial.c_str(), APPEND_STATUS_CREATE),
                                                         [](zipFile open) { zipClose(open, nullptr); });
        return archive &&
               std::ranges::all_of(
                   arrays, [&](const NamedArray& array) { return write_array(archive.get(), array); }) &&
               zipClose(archive.release(), nullptr) == ZIP_OK;
    });
}

} // namespace burnish::detail
