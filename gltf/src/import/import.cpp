#include "import/import.hpp"

#include "import/geometry.hpp"
#include "import/headers.hpp"
#include "import/hierarchy.hpp"
#include "import/materials.hpp"
#include "import/three_mf.hpp"
#include "import/tidy.hpp"
#include "write/geometry_writer.hpp"

#include <burnish/core/detail/files.hpp>

namespace burnish::gltf {
namespace {

struct Parsed {
    std::shared_ptr<const aiScene> scene;
    float unit_of_3mf = 1;
};

Parsed parse_file(Bytes file, const ImportSource& source, LoadBudget& budget) {
    using enum ImportFormat;
    const auto read = [&](const auto& content) {
        return read_with_assimp(std::as_bytes(std::span(content)), source.format == OFF ? PLY : source.format,
                                source.keeps_axes);
    };
    if (source.format == THREE_MF) {
        const Repacked3mf repacked = repack_3mf(file, budget);
        return {read(repacked.archive), repacked.unit};
    }
    const bool needs_tidying = source.format != COLLADA && source.format != FBX;
    return {needs_tidying ? read(tidy_for_assimp(detail::as_text(file), source.format)) : read(file)};
}

double setting_of(const aiScene& scene, const char* name, double usual) {
    std::int32_t whole = 0;
    float single = 0;
    if (scene.mMetaData && scene.mMetaData->Get(name, whole)) {
        return whole;
    }
    if (scene.mMetaData && scene.mMetaData->Get(name, single)) {
        return single;
    }
    double precise = 0;
    return scene.mMetaData && scene.mMetaData->Get(name, precise) ? precise : usual;
}

/// From the axes that FBX's GlobalSettings name to right, up and front.
glm::mat3 axes_of_fbx(const aiScene& scene) {
    glm::mat3 axes(0);
    for (int row = 0; const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        const int column = std::clamp(static_cast<int>(setting_of(scene, name.c_str(), row)), 0, 2);
        axes[column][row++] = setting_of(scene, (name + "Sign").c_str(), 1) < 0 ? -1 : 1;
    }
    return glm::determinant(axes) == 0 ? glm::mat3(1) : axes;
}

/// To metres, with Y up. assimp does this for COLLADA, and only some of its versions do for FBX.
glm::mat4 root_matrix_of(const aiScene& scene, const ImportSource& source, float unit_of_3mf) {
    if (source.format == ImportFormat::FBX) {
        const double centimetres = setting_of(scene, "UnitScaleFactor", 1);
        return (source.keeps_axes ? glm::mat3(1) : axes_of_fbx(scene)) *
               static_cast<float>((centimetres > 0 ? centimetres : 1) / 100);
    }
    if (source.format == ImportFormat::THREE_MF) {
        return (source.keeps_axes ? glm::mat3(1) : z_up_to_y_up()) * unit_of_3mf;
    }
    return to_glm(scene.mRootNode->mTransformation);
}

/// Returns the glTF mesh of each of assimp's that draws anything.
std::vector<std::optional<Index>> import_meshes(const aiScene& scene, ImportFormat format,
                                                std::span<const SourceMaterial> materials, MapImporter& maps,
                                                Warnings& warnings, GltfWriter& writer) {
    const SourceMaterial plain;
    std::map<std::pair<const SourceMaterial*, bool>, Index> written_materials;
    std::vector<std::optional<Index>> meshes;
    bool has_warned = false;
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
        const SourceMaterial& material =
            mesh->mMaterialIndex < materials.size() ? materials[mesh->mMaterialIndex] : plain;
        Json json{{"name", valid_name(text_of(mesh->mName))}};
        GeometryWriter geometry(writer);
        for (const MeshData& part : convert_geometry(*mesh, format, material.double_sided)) {
            const bool lends_color = part.colors && !material.color;
            const auto [entry, is_new] = written_materials.try_emplace({&material, lends_color});
            if (is_new) {
                entry->second = import_material(material, lends_color, maps, writer);
            }
            json["primitives"].emplace_back(geometry.write(part, 0, part.morph_targets.size()))["material"] =
                entry->second;
            if (!has_warned && has_lost_precision(part)) {
                has_warned = true;
                warnings.add("its coordinates are too large for its detail, since assimp reads them as "
                             "floats: move it "
                             "near the origin, or open it with from_trimesh");
            }
        }
        meshes.push_back(json.contains("primitives")
                             ? std::optional(writer.append("/meshes", std::move(json)))
                             : std::nullopt);
    }
    if (std::ranges::none_of(meshes, &std::optional<Index>::has_value)) {
        throw LoadError(
            fmt::format("read as .{}, it holds no triangles, lines or points", to_string(format)));
    }
    return meshes;
}

} // namespace

Container import_model(const ImportSource& source, Resources& resources, LoadBudget& budget,
                       Warnings& warnings) {
    refuse_lfs_pointer(source.file);
    budget.decoded_bytes.take(parser_bytes(source.file.size()), "parsing the file");
    const SharedArray<std::byte> bytes = without_byte_order_mark(source.file.read());
    const std::string_view text = detail::as_text(bytes.span());
    check_header(text, source.format, budget, warnings);
    const auto [scene, unit] = parse_file(bytes.span(), source, budget);

    GltfWriter writer;
    MapImporter maps(*scene, resources, budget, warnings, writer);
    const std::vector<SourceMaterial> materials =
        read_materials(*scene, source.format, text, source.name.stem().string(), resources, warnings);
    const std::vector<std::optional<Index>> meshes =
        import_meshes(*scene, source.format, materials, maps, warnings, writer);
    const ImportedNodes nodes =
        import_nodes(*scene, root_matrix_of(*scene, source, unit), meshes, budget, writer);
    import_animations(*scene, nodes, budget, writer);
    writer.at("/asset/version") = "2.0";
    auto [json, binary] = std::move(writer).finish_in_memory();
    return {std::move(json), Blob(std::move(binary))};
}

} // namespace burnish::gltf
