#include "stamps.hpp"

#include <burnish/gltf/detail/model_files.hpp>

#include <sys/stat.h>

#include <fstream>

namespace burnish {
namespace {

namespace fs = std::filesystem;
using SystemTime = std::chrono::system_clock::time_point;

/// Fowler, Noll and Vo's FNV-1a, which unlike `std::hash` is the same in every build.
struct Fnv1a {
    std::uint64_t hash = 0xCBF29CE484222325;

    void add(std::span<const std::byte> bytes) {
        for (const std::byte byte : bytes) {
            hash = (hash ^ std::to_integer<std::uint64_t>(byte)) * 0x100000001B3;
        }
    }
    std::string digest() const { return fmt::format("{:016x}", hash); }
};

Json digest_of_file(const fs::path& path) {
    std::error_code ignored;
    if (!fs::is_regular_file(path, ignored)) { // Opening a pipe could wait for ever.
        return {};
    }
    std::ifstream file(path, std::ios::binary);
    std::array<char, 16384> block{};
    Fnv1a hash;
    while (file.read(block.data(), block.size()).gcount() > 0) {
        hash.add(std::as_bytes(std::span(block).first(file.gcount())));
    }
    return file.eof() ? Json(hash.digest()) : Json();
}

SystemTime time_in_status(const fs::path& file, timespec stat::* member) {
    struct stat status{};
    if (stat(file.c_str(), &status) != 0) {
        return {};
    }
    const timespec time = status.*member;
    return SystemTime(std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec));
}

/// It asks for the change time, which unlike the modification time no copy or archive sets back. A time in
/// the future is that of another machine's clock.
bool has_changed_since(const fs::path& file, SystemTime moment) {
    const SystemTime changed = time_in_status(file, &stat::st_ctim);
    return changed > moment && changed <= std::chrono::system_clock::now();
}

} // namespace

std::string digest_of(std::span<const std::byte> bytes) {
    Fnv1a hash;
    hash.add(bytes);
    return hash.digest();
}

Json stamp_of(const fs::path& file) {
    struct stat status{};
    if (stat(file.c_str(), &status) != 0) {
        return {};
    }
    return fmt::format("{} bytes at {}.{:09}", status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

Json stamp_resources(const fs::path& model, const std::vector<std::string>& uris, SystemTime read_at) {
    Json stamps = Json::object();
    if (uris.empty()) {
        return stamps;
    }
    const std::vector<fs::path> files = detail::locate_uris(model, uris);
    for (std::size_t i = 0; i < files.size(); ++i) {
        const Json stamp = stamp_of(files[i]);
        stamps[uris[i]] = has_changed_since(files[i], read_at) ? Json("changed since it was read") : stamp;
    }
    return stamps;
}

bool resources_match(const fs::path& model, const Json& stamps) {
    std::vector<std::string> uris;
    for (const auto& item : stamps.items()) {
        uris.push_back(item.key());
    }
    return stamp_resources(model, uris) == stamps;
}

Json fingerprint_of(const fs::path& picture) {
    const Json stamp = stamp_of(picture);
    const Json digest = digest_of_file(picture);
    return digest.is_null() ? Json() : Json{{"stamp", stamp}, {"digest", digest}};
}

bool fingerprint_matches(const fs::path& picture, const Json& fingerprint) {
    return fingerprint.is_object() && (fingerprint.at("stamp") == stamp_of(picture) ||
                                       fingerprint.at("digest") == digest_of_file(picture));
}

SystemTime modification_time(const fs::path& file) { return time_in_status(file, &stat::st_mtim); }

} // namespace burnish
