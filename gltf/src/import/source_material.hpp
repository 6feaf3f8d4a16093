#pragma once
/// A material of one of the imported formats, as far as glTF has a place for it.

#include "import/assimp.hpp"

#include <glm/vec2.hpp>

#include <map>
#include <string>

namespace burnish::gltf {

/// `BUMP` holds heights or normals: exporters write both there.
enum class MapSlot : std::uint8_t { COLOR, OPACITY, NORMAL, BUMP, EMISSION, ROUGHNESS, METALLIC };

struct SourceMap {
    std::string file{};   ///< As the model names it.
    std::string folder{}; ///< That of the MTL file that names it, from the model's.
    glm::vec2 scale{1};   ///< These two apply to UVs whose V runs up.
    glm::vec2 offset{0};
    bool clamps = false;
    int uv_set = 0;
    float strength = 1;           ///< Of a bump map.
    std::optional<int> channel{}; ///< Of a map that holds one number.
};

struct SourceMaterial {
    std::string name{};
    std::optional<glm::vec3> color{}; ///< Linear.
    float opacity = 1;
    std::optional<float> shininess{}; ///< The Blinn-Phong exponent.
    std::optional<float> roughness{};
    std::optional<float> metallic{};
    glm::vec3 emission{0};
    bool double_sided = true;
    bool takes_alpha_of_color_map = false;
    std::map<MapSlot, SourceMap> maps{};
};

/// For any format but OBJ.
SourceMaterial read_material(const aiMaterial& material, ImportFormat format);

/// Adds the materials of an MTL file, by name. assimp's own reader loses the scale and offset of maps, and
/// cannot tell `Tr` from `d`, or an absent `Kd` from a grey one.
void read_mtl(std::string_view text, const std::string& folder,
              std::map<std::string, SourceMaterial>& materials);

/// What follows each `mtllib` of an OBJ file.
std::vector<std::string> material_libraries_of(std::string_view obj);

} // namespace burnish::gltf
