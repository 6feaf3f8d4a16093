// The report is built as JSON, and the plain form is printed from that, so the two always agree.
#include "json.hpp"

#include <burnish/app/report.hpp>
#include <burnish/gltf/load.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

namespace burnish {
namespace {

template <class Range, class Describe> Json each(const Range& range, Describe describe_one) {
    Json array = Json::array();
    for (const auto& element : range) {
        array.push_back(describe_one(element));
    }
    return array;
}

/// Counts over the model's current nodes, including hidden ones.
struct Census {
    explicit Census(const Model& model) {
        traverse(model, 0, [this](const Node& node, int) {
            add(node);
            return std::optional(0);
        });
    }

    void add(const Node& node) {
        ++nodes;
        if (node.get_skin()) {
            skins.insert(node.get_skin().get());
        }
        if (const std::shared_ptr<Mesh>& mesh = node.get_mesh()) {
            triangles += mesh->get_data()->triangle_count();
            vertices += meshes.insert(mesh.get()).second ? mesh->get_data()->positions.size() : 0;
        }
        if (const auto textures = node.get_attrib<TextureAttrib>()) {
            for (const TextureBinding& binding : textures->get_bindings()) {
                const auto [entry, is_new] = uses.try_emplace(binding.texture->get_image().get());
                if (is_new) {
                    images.push_back(entry->first);
                }
                entry->second.insert(to_string(binding.stage.mode));
            }
        }
    }

    std::size_t nodes = 0;
    std::size_t triangles = 0;
    std::size_t vertices = 0;
    std::set<const Mesh*> meshes;
    std::set<const Skin*> skins;
    std::vector<const TextureImage*> images;
    std::map<const TextureImage*, std::set<std::string_view>> uses;
};

Json describe_material(const std::shared_ptr<PbrMaterial>& material) {
    return {{"name", material->get_name()},
            {"base_color", numbers_of(material->get_base_color())},
            {"metallic", numbers_of(material->get_metallic())},
            {"roughness", numbers_of(material->get_roughness())},
            {"alpha_mode", to_string(material->get_alpha_mode())},
            {"double_sided", material->get_double_sided()},
            {"shading_model", to_string(material->get_shading_model())}};
}

Json describe_light(const std::shared_ptr<Light>& light) {
    return {{"name", light->get_name()},
            {"kind", to_string(light->get_values().kind)},
            {"intensity", numbers_of(light->get_intensity())}};
}

Json make_report(const Model& model) {
    const Census census(model);
    const AssetInfo& asset = model.get_asset();
    const std::optional<Bounds> bounds = model.bounds();
    std::size_t texture_bytes = 0;
    const Json textures = each(census.images, [&](const TextureImage* image) {
        const auto [width, height] = image->get_size();
        const std::size_t bytes =
            ImageHeader{.size = image->get_size(), .type = image->get_type()}.decoded_bytes();
        texture_bytes += bytes;
        return Json{{"width", width}, {"height", height}, {"bytes", bytes}, {"uses", census.uses.at(image)}};
    });
    return {{"format_version", 1},
            {"name", model.get_name()},
            {"generator", asset.generator},
            {"copyright", asset.copyright},
            {"counts",
             {{"nodes", census.nodes},
              {"meshes", census.meshes.size()},
              {"vertices", census.vertices},
              {"triangles", census.triangles},
              {"skins", census.skins.size()}}},
            {"bounds",
             bounds ? Json{{"min", numbers_of(bounds->min)}, {"max", numbers_of(bounds->max)}} : Json()},
            {"scenes", asset.scenes},
            {"materials", each(model.get_materials(), describe_material)},
            {"textures", textures},
            {"texture_bytes", texture_bytes},
            {"cameras", each(model.get_cameras(),
                             [](const auto& camera) {
                                 return Json{{"name", camera->get_name()},
                                             {"projection", to_string(camera->get_lens().projection)}};
                             })},
            {"lights", each(model.get_lights(), describe_light)},
            {"animations", each(model.get_animations(),
                                [](const Animation& animation) {
                                    return Json{{"name", animation.name},
                                                {"duration", numbers_of(animation.duration)}};
                                })},
            {"variants", model.get_variants()},
            {"extensions", each(asset.extensions,
                                [](const std::string& name) {
                                    return Json{{"name", name}, {"supported", supports_extension(name)}};
                                })},
            {"warnings", model.get_warnings()}};
}

/// Strings keep their JSON quotes.
std::string one_line(const Json& json) {
    if (!json.is_object()) {
        return printable(dump(json));
    }
    std::vector<std::string> parts;
    for (const auto& [key, value] : json.items()) {
        parts.push_back(key == "name" ? dump(value) : fmt::format("{} {}", key, dump(value)));
    }
    return printable(fmt::format("{}", fmt::join(parts, ", ")));
}

} // namespace

std::string printable(std::string text) {
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto letter = static_cast<unsigned char>(text[i]);
        if (letter == 0xC2 &&
            (static_cast<unsigned char>(text[i + 1]) & 0xE0U) == 0x80) { // U+0080 to U+009F.
            text[i] = text[i + 1] = ' ';
        } else if (letter < ' ' || letter == 0x7F) {
            text[i] = ' ';
        }
    }
    return text;
}

std::string describe_as_json(const Model& model) {
    return make_report(model).dump(2, ' ', true, Json::error_handler_t::replace) + '\n';
}

std::string describe(const Model& model) {
    const Json report = make_report(model);
    std::string text;
    for (const auto& [key, value] : report.items()) {
        if (key == "format_version" || (value.is_string() && value.get_ref<const std::string&>().empty())) {
            continue;
        }
        text +=
            fmt::format("{}: {}\n", key, value.is_array() ? std::to_string(value.size()) : one_line(value));
        for (std::size_t i = 0; value.is_array() && i < value.size(); ++i) {
            text += fmt::format("  {}: {}\n", i, one_line(value[i]));
        }
    }
    return text;
}

} // namespace burnish
