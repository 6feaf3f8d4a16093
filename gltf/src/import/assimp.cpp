#include "import/assimp.hpp"

#include <burnish/core/detail/symbols.hpp>
#include <burnish/core/errors.hpp>

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/version.h>
#include <dlfcn.h>
#include <fmt/format.h>

#include <mutex>

namespace burnish::gltf {
namespace {

struct Assimp {
    decltype(&aiCreatePropertyStore) create_properties;
    decltype(&aiReleasePropertyStore) release_properties;
    decltype(&aiSetImportPropertyInteger) set_property;
    decltype(&aiImportFileExWithProperties) import_file;
    decltype(&aiApplyPostProcessing) post_process;
    decltype(&aiReleaseImport) release_scene;
    decltype(&aiGetErrorString) get_error;
};

Assimp open_assimp() {
    void* const library =
        dlopen(fmt::format("libassimp.so.{}", BURNISH_ASSIMP_MAJOR).c_str(), RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        throw LoadError(
            fmt::format("formats other than glTF need assimp: install the package libassimp{} ({})",
                        BURNISH_ASSIMP_MAJOR, dlerror()));
    }
    const detail::SymbolLoader<LoadError> load{library, "this assimp lacks {}"};
    // Its structures change between minor versions, which share a soname.
    decltype(&aiGetVersionMinor) minor_version = nullptr;
    load(minor_version, "aiGetVersionMinor");
    if (minor_version() != BURNISH_ASSIMP_MINOR) {
        throw LoadError(
            fmt::format("this Burnish was built for assimp {0}.{1}, and found {0}.{2}: build it again",
                        BURNISH_ASSIMP_MAJOR, BURNISH_ASSIMP_MINOR, minor_version()));
    }
    Assimp assimp{};
    load(assimp.create_properties, "aiCreatePropertyStore");
    load(assimp.release_properties, "aiReleasePropertyStore");
    load(assimp.set_property, "aiSetImportPropertyInteger");
    load(assimp.import_file, "aiImportFileExWithProperties");
    load(assimp.post_process, "aiApplyPostProcessing");
    load(assimp.release_scene, "aiReleaseImport");
    load(assimp.get_error, "aiGetErrorString");
    return assimp;
}

struct MemoryFile : aiFile {
    explicit MemoryFile(Bytes content) : aiFile(), bytes(content) {
        ReadProc = [](aiFile* file, char* out, std::size_t size, std::size_t count) {
            MemoryFile& self = of(file);
            count = size == 0 ? 0 : std::min(count, (self.bytes.size() - self.at) / size);
            std::ranges::copy(self.bytes.subspan(self.at, count * size), reinterpret_cast<std::byte*>(out));
            self.at += count * size;
            return count;
        };
        SeekProc = [](aiFile* file, std::size_t offset, aiOrigin origin) {
            MemoryFile& self = of(file);
            const std::size_t target =
                offset + std::array<std::size_t, 3>{0, self.at, self.bytes.size()}.at(origin);
            self.at = std::min(target, self.bytes.size());
            return self.at == target ? aiReturn_SUCCESS : aiReturn_FAILURE;
        };
        TellProc = [](aiFile* file) { return of(file).at; };
        FileSizeProc = [](aiFile* file) { return of(file).bytes.size(); };
    }

    static MemoryFile& of(aiFile* file) { return *static_cast<MemoryFile*>(file); }

    Bytes bytes;
    std::size_t at = 0;
};

/// A file system that holds one file.
struct OneFile : aiFileIO {
    OneFile(std::string file_name, Bytes content) : aiFileIO(), name(std::move(file_name)), bytes(content) {
        OpenProc = [](aiFileIO* system, const char* path, const char*) -> aiFile* {
            const auto& self = *static_cast<OneFile*>(system);
            return self.name == path ? new MemoryFile(self.bytes) : nullptr;
        };
        CloseProc = [](aiFileIO*, aiFile* file) { delete &MemoryFile::of(file); };
    }

    std::string name;
    Bytes bytes;
};

/// assimp's own validation refuses point clouds, and its triangulation trusts the indices.
void require_valid_indices(const aiScene& scene) {
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
        if (!mesh || (mesh->mNumVertices > 0 && !mesh->mVertices) || (mesh->mNumFaces > 0 && !mesh->mFaces)) {
            throw LoadError("a mesh lacks its vertices or faces");
        }
        for (const aiFace& face : std::span(mesh->mFaces, mesh->mNumFaces)) {
            for (const unsigned index : std::span(face.mIndices, face.mNumIndices)) {
                if (index >= mesh->mNumVertices) {
                    throw LoadError(
                        fmt::format("a face names vertex {}, but there are {}", index, mesh->mNumVertices));
                }
            }
        }
    }
}

/// The triangulation aborts the process if a mesh claims polygons and has none, as after an empty face.
void correct_primitive_types(const aiScene& scene) {
    for (aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
        const bool has_polygons =
            std::ranges::any_of(std::span(mesh->mFaces, mesh->mNumFaces),
                                [](const aiFace& face) { return face.mNumIndices > 3; });
        mesh->mPrimitiveTypes = has_polygons ? aiPrimitiveType_POLYGON : aiPrimitiveType_TRIANGLE;
    }
}

} // namespace

std::shared_ptr<const aiScene> read_with_assimp(Bytes file, ImportFormat format, bool keeps_axes) {
    static const Assimp assimp = open_assimp();
    static std::mutex mutex; // assimp keeps its last error in a global.
    const std::scoped_lock lock(mutex);

    const std::unique_ptr<aiPropertyStore, decltype(assimp.release_properties)> properties(
        assimp.create_properties(), assimp.release_properties);
    assimp.set_property(properties.get(), AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    assimp.set_property(properties.get(), AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, keeps_axes ? 1 : 0);
    OneFile files(fmt::format("model.{}", to_string(format)), file);
    const auto own = [&](const aiScene* scene) {
        if (!scene) {
            throw LoadError(
                fmt::format("it cannot be read as .{}: {:.300}", to_string(format), assimp.get_error()));
        }
        return std::unique_ptr<const aiScene, decltype(assimp.release_scene)>(scene, assimp.release_scene);
    };
    auto scene = own(assimp.import_file(files.name.c_str(), 0, &files, properties.get()));
    require_valid_indices(*scene);
    correct_primitive_types(*scene);
    return own(assimp.post_process(scene.release(), aiProcess_Triangulate));
}

} // namespace burnish::gltf
