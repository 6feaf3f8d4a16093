#include <burnish/core/detail/files.hpp>

#include <burnish/core/detail/memory.hpp>
#include <burnish/core/detail/require.hpp>
#include <burnish/core/errors.hpp>

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>

namespace burnish::detail {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

[[noreturn]] void fail(const char* action, const fs::path& path, int code) {
    throw fs::filesystem_error(action, path, std::error_code(code, std::generic_category()));
}

/// The system would take the path to end there, and so open another file.
void require_no_null(const fs::path& path) {
    require(path.native().find('\0') == std::string::npos, "a path cannot hold a null character");
}

} // namespace

FileReader::FileReader(const fs::path& path, std::uint64_t max_bytes) : path_(path) {
    require_no_null(path);
    if (fs::is_other(path)) { // Opening a pipe could wait for ever.
        throw LoadError(fmt::format("{}: not an ordinary file", path.string()));
    }
    file_ = File(std::fopen(path.c_str(), "rbe"));
    struct stat status{};
    if (!file_ || fstat(fileno(file_.get()), &status) != 0) {
        fail("cannot read", path, errno);
    }
    if (S_ISDIR(status.st_mode)) {
        fail("cannot read", path, EISDIR);
    }
    size_ = status.st_size;
    if (size_ > max_bytes) {
        throw LoadError(
            fmt::format("{}: its {} bytes are past the limit of {}", path.string(), size_, max_bytes));
    }
}

std::vector<std::byte> FileReader::read(std::size_t offset, std::size_t size) const {
    std::vector<std::byte> bytes = make_large_vector(size, std::byte());
    if (size > 0 && (fseeko(file_.get(), static_cast<off_t>(offset), SEEK_SET) != 0 ||
                     std::fread(bytes.data(), 1, size, file_.get()) != size)) {
        fail("cannot read", path_, EIO);
    }
    return bytes;
}

void replace_file(const fs::path& path, const std::function<bool(const fs::path&)>& write) {
    require_no_null(path);
    std::random_device random;
    const fs::path partial =
        path.parent_path() / fmt::format(".burnish-{:08x}{:08x}.part", random(), random());
    errno = 0;
    if (!write(partial) || std::rename(partial.c_str(), path.c_str()) != 0) {
        const int code = errno == 0 ? EIO : errno;
        std::error_code ignored;
        fs::remove(partial, ignored);
        fail("cannot write", path, code);
    }
}

void write_file(const fs::path& path, std::span<const std::byte> bytes) {
    replace_file(path, [&](const fs::path& partial) {
        File file(std::fopen(partial.c_str(), "wbxe"));
        return file && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size() &&
               std::fclose(file.release()) == 0;
    });
}

bool is_partial_file(const fs::path& path) {
    return path.filename().string().starts_with(".burnish-") && path.extension() == ".part";
}

std::string lower_case(std::string text) {
    std::ranges::transform(text, text.begin(), [](char c) {
        return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    });
    return text;
}

std::string lower_case_suffix(const fs::path& path) { return lower_case(path.extension().string()); }

} // namespace burnish::detail
