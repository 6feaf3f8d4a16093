// Wavefront's "MTL material format" (1995), with the common statements Ke, Pr, Pm and norm.
#include "import/source_material.hpp"

#include "read/text.hpp"

#include <burnish/core/detail/files.hpp>

namespace burnish::gltf {
namespace {

/// One number is a grey.
std::optional<glm::vec3> take_color(std::string_view& line) {
    const std::optional<float> red = take_number<float>(line);
    if (!red) {
        return std::nullopt;
    }
    const float green = take_number<float>(line).value_or(*red);
    return glm::vec3(*red, green, take_number<float>(line).value_or(*red));
}

glm::vec2 take_uv(std::string_view& line, float usual) {
    const float u = take_number<float>(line).value_or(usual);
    const float v = take_number<float>(line).value_or(usual);
    take_number<float>(line);
    return {u, v};
}

/// Options come first, and the rest of the line is the file's name, which may have spaces.
SourceMap parse_map(std::string_view line, const std::string& folder) {
    SourceMap map{.folder = folder};
    while (line.starts_with('-') && line.find_first_of(white_space) != std::string_view::npos) {
        const std::string_view option = take_word(line);
        if (option == "-s") {
            map.scale = take_uv(line, 1);
        } else if (option == "-o") {
            map.offset = take_uv(line, 0);
        } else if (option == "-t" || option == "-mm") {
            take_uv(line, 0);
        } else if (option == "-bm") {
            map.strength = take_number<float>(line).value_or(1);
        } else if (const std::string_view value = take_word(line); option == "-clamp") {
            map.clamps = value == "on";
        } else if (const std::size_t channel = std::string_view("rgbm").find(value);
                   option == "-imfchan" && channel < 4) {
            map.channel = static_cast<int>(channel);
        }
    }
    const bool is_quoted = line.size() > 2 && line.starts_with('"') && line.ends_with('"');
    map.file = is_quoted ? line.substr(1, line.size() - 2) : line;
    return map;
}

/// From each keyword of a material, in lower case, to the rest of its line.
using Statements = std::map<std::string, std::string_view, std::less<>>;

SourceMaterial make_material(Statements statements, const std::string& folder) {
    using enum MapSlot;
    constexpr std::array<std::pair<const char*, MapSlot>, 9> slots{{{"map_kd", COLOR},
                                                                    {"map_d", OPACITY},
                                                                    {"norm", NORMAL},
                                                                    {"map_kn", NORMAL},
                                                                    {"map_bump", BUMP},
                                                                    {"bump", BUMP},
                                                                    {"map_ke", EMISSION},
                                                                    {"map_pr", ROUGHNESS},
                                                                    {"map_pm", METALLIC}}};
    const auto number = [&](const char* keyword) { return take_number<float>(statements[keyword]); };
    const float transparency = number("tr").value_or(0);
    SourceMaterial material{.name = std::string(statements["newmtl"]),
                            .color = take_color(statements["kd"]),
                            // MeshLab writes `Tr 1` for what is opaque.
                            .opacity = number("d").value_or(transparency < 1 ? 1 - transparency : 1),
                            .shininess = take_color(statements["ks"]) == glm::vec3(0) ? 0 : number("ns"),
                            .roughness = number("pr"),
                            .metallic = number("pm"),
                            .emission = take_color(statements["ke"]).value_or(glm::vec3(0)),
                            .takes_alpha_of_color_map = true};
    for (const auto& [keyword, slot] : slots) {
        if (SourceMap map = parse_map(statements[keyword], folder); !map.file.empty()) {
            material.maps.try_emplace(slot, std::move(map));
        }
    }
    if (material.maps.contains(COLOR) && material.color == glm::vec3(0)) { // As Maya writes it.
        material.color.reset();
    }
    return material;
}

} // namespace

void read_mtl(std::string_view text, const std::string& folder,
              std::map<std::string, SourceMaterial>& materials) {
    Statements statements;
    const auto finish = [&] {
        if (statements.contains("newmtl")) {
            SourceMaterial material = make_material(statements, folder);
            materials[material.name] = material;
        }
        statements.clear();
    };
    while (!text.empty()) {
        std::string_view line = take_line(text);
        std::string keyword = detail::lower_case(std::string(take_word(line)));
        if (keyword == "newmtl") {
            finish();
        }
        statements[std::move(keyword)] = line;
    }
    finish();
}

std::vector<std::string> material_libraries_of(std::string_view obj) {
    std::vector<std::string> names;
    for (std::size_t at = 0; (at = obj.find("mtllib")) != std::string_view::npos;) {
        const std::size_t before = obj.substr(0, at).find_last_not_of(" \t");
        const bool starts_line =
            before == std::string_view::npos || obj[before] == '\n' || obj[before] == '\r';
        obj.remove_prefix(at);
        if (std::string_view line = take_line(obj);
            take_word(line) == "mtllib" && starts_line && !line.empty()) {
            names.emplace_back(line);
        }
    }
    return names;
}

} // namespace burnish::gltf
