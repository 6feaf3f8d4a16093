#include "import/zip.hpp"

#include <burnish/core/errors.hpp>

#include <minizip/unzip.h>
#include <minizip/zip.h>

#include <array>

namespace burnish::gltf {
namespace {

struct ZipMemory {
    std::vector<std::byte> bytes;
    std::size_t at = 0;
};

zlib_filefunc64_def functions_for(ZipMemory& memory) {
    zlib_filefunc64_def functions{};
    functions.opaque = &memory;
    functions.zopen64_file = [](void* self, const void*, int) { return self; };
    functions.zread_file = [](void* self, void*, void* out, uLong size) -> uLong {
        auto& [bytes, at] = *static_cast<ZipMemory*>(self);
        size = std::min<std::size_t>(size, bytes.size() - at);
        std::copy_n(bytes.data() + std::exchange(at, at + size), size, static_cast<std::byte*>(out));
        return size;
    };
    functions.zwrite_file = [](void* self, void*, const void* in, uLong size) -> uLong {
        auto& [bytes, at] = *static_cast<ZipMemory*>(self);
        bytes.resize(std::max<std::size_t>(bytes.size(), at + size));
        std::copy_n(static_cast<const std::byte*>(in), size, bytes.data() + std::exchange(at, at + size));
        return size;
    };
    functions.zseek64_file = [](void* self, void*, ZPOS64_T offset, int origin) -> long {
        auto& [bytes, at] = *static_cast<ZipMemory*>(self);
        const std::size_t target = offset + std::array<std::size_t, 3>{0, at, bytes.size()}.at(origin);
        at = std::min(target, bytes.size());
        return at == target ? 0 : -1;
    };
    functions.ztell64_file = [](void* self, void*) -> ZPOS64_T { return static_cast<ZipMemory*>(self)->at; };
    functions.zclose_file = functions.zerror_file = [](void*, void*) { return 0; };
    return functions;
}

std::string inflate_current(void* archive, std::uint64_t size) {
    if (size > INT32_MAX) {
        throw LoadError("a file in its ZIP archive is past the limit of 2 GiB");
    }
    std::string content(size, '\0');
    if (unzOpenCurrentFile(archive) != UNZ_OK ||
        unzReadCurrentFile(archive, content.data(), size) != static_cast<int>(size) ||
        unzCloseCurrentFile(archive) != UNZ_OK) {
        throw LoadError("its ZIP archive is damaged");
    }
    return content;
}

} // namespace

ZipFiles read_zip(Bytes archive, const std::function<bool(const std::string&, std::uint64_t)>& wants) {
    ZipMemory memory{{archive.begin(), archive.end()}};
    zlib_filefunc64_def functions = functions_for(memory);
    const std::unique_ptr<void, decltype(&unzClose)> reader(unzOpen2_64("", &functions), unzClose);
    if (!reader) {
        throw LoadError("it is not a whole ZIP archive");
    }
    ZipFiles files;
    for (int status = unzGoToFirstFile(reader.get()); status == UNZ_OK;
         status = unzGoToNextFile(reader.get())) {
        unz_file_info64 info{};
        std::array<char, 1024> name{};
        unzGetCurrentFileInfo64(reader.get(), &info, name.data(), name.size() - 1, nullptr, 0, nullptr, 0);
        if (wants(name.data(), info.uncompressed_size)) {
            files[name.data()] = inflate_current(reader.get(), info.uncompressed_size);
        }
    }
    return files;
}

std::vector<std::byte> write_zip(const ZipFiles& files) {
    ZipMemory memory;
    zlib_filefunc64_def functions = functions_for(memory);
    {
        const auto close = [](void* writer) { zipClose(writer, nullptr); };
        const std::unique_ptr<void, decltype(close)> writer(
            zipOpen2_64("", APPEND_STATUS_CREATE, nullptr, &functions), close);
        for (const auto& [name, content] : files) {
            if (content.size() > INT32_MAX) {
                throw LoadError("its parts are past the limit of 2 GiB");
            }
            zipOpenNewFileInZip(writer.get(), name.c_str(), nullptr, nullptr, 0, nullptr, 0, nullptr, 0, 0);
            zipWriteInFileInZip(writer.get(), content.data(), content.size());
        }
    }
    return std::move(memory.bytes);
}

} // namespace burnish::gltf
