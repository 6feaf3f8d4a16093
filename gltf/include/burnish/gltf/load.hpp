#pragma once

#include <burnish/core/image_io.hpp>
#include <burnish/gltf/model.hpp>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string_view>

namespace burnish {

/// Resource limits of one load. Each is checked before the memory is allocated.
struct Limits {
    std::uint64_t file_bytes = std::uint64_t{4} << 30U; ///< The model and the files that it names, together.
    std::uint64_t decoded_bytes = std::uint64_t{8}
                                  << 30U; ///< JSON, vertices, key frames and pixels, together.
    std::uint64_t vertices = 100'000'000; ///< A mesh counts once, however often it is drawn.
    std::uint64_t nodes = 2'000'000;      ///< With the leaves and instances that the load adds.
    int image_side = max_image_side;      ///< Pixels. It cannot be raised.
    int json_depth = 256;
};

enum class UpAxis : std::uint8_t { Y, Z };
constexpr auto enum_names(UpAxis) { return detail::names("y", "z"); }

struct LoadOptions {
    std::optional<NameOrIndex> scene{}; ///< By default the one that the file names, else its first.
    bool lights = true;                 ///< Whether the file's lights are kept.
    /// The folder that the model may read from. By default its own, and none for a model given as bytes,
    /// whose URIs start from this folder. Symbolic links are resolved first.
    std::optional<std::filesystem::path> root{};
    Limits limits{};
    /// Which of the file's axes points up. By default the one that it names, and else Y.
    std::optional<UpAxis> up{};
};

/// Reads glTF, or with assimp installed OBJ, STL, PLY, OFF, 3MF, COLLADA or FBX. It needs no OpenGL, and
/// never uses the network. A broken file throws `LoadError`, which names the file and the faulty element.
std::shared_ptr<Model> load(const std::filesystem::path& path, const LoadOptions& options = {});
std::shared_ptr<Model> load(std::span<const std::byte> file, const LoadOptions& options = {});

/// The files that a model's URIs lead to, whether or not they exist or may be read. Throws as `load` does.
std::vector<std::filesystem::path> files_named_by(const std::filesystem::path& model);

/// Whether a file that needs this glTF extension draws as its author saw it.
bool supports_extension(std::string_view name);

} // namespace burnish
