#include "import/maps.hpp"

#include "decode/images.hpp"
#include "import/map_pixels.hpp"

#include <burnish/core/detail/files.hpp>
#include <burnish/core/detail/texture_decoding.hpp>
#include <burnish/core/texture_tools.hpp>

namespace burnish::gltf {
namespace {

std::string_view last_part(std::string_view path) { return path.substr(path.find_last_of("/\\") + 1); }

/// A map names an embedded image by "*" and its number, or by the name of the file that it came from.
Bytes find_embedded(const aiScene& scene, std::string_view name) {
    for (unsigned number = 0; const aiTexture* texture : std::span(scene.mTextures, scene.mNumTextures)) {
        const bool is_named =
            name == fmt::format("*{}", number++) || last_part(name) == last_part(text_of(texture->mFilename));
        if (is_named && texture->mHeight == 0 && texture->pcData) { // It holds a file of `mWidth` bytes.
            return {reinterpret_cast<const std::byte*>(texture->pcData), texture->mWidth};
        }
    }
    return {};
}

/// Spares decoding a JPEG, or a PNG of plain RGB, to find that it is opaque.
bool may_have_alpha(const Blob& file) {
    constexpr std::size_t png_color_type_at = 25;
    const SharedArray<std::byte> head = file.part(0, 4096).peek();
    const std::string_view text = detail::as_text(head.span());
    const bool is_rgb_png = text.starts_with("\x89PNG") && text.size() > png_color_type_at &&
                            text[png_color_type_at] == 2 && text.find("tRNS") == std::string_view::npos;
    return !text.starts_with("\xFF\xD8") && !is_rgb_png;
}

std::string recipe_of(const SourceMap* map) {
    return map ? fmt::format("{:?} {:?} {} {}", map->folder, map->file, map->channel.value_or(-1),
                             map->strength)
               : "";
}

} // namespace

std::optional<std::string> find_named_file(std::string name, const std::string& folder,
                                           Resources& resources) {
    constexpr int max_parts = 32;
    std::ranges::replace(name, '\\', '/');
    const bool is_relative = !name.starts_with('/') && name.find(':') == std::string::npos;
    if (resources.holds(is_relative ? folder + name : name)) {
        return is_relative ? folder + name : name;
    }
    std::string_view rest = name;
    for (int part = 0; part < max_parts && rest.find('/') != std::string_view::npos; ++part) {
        rest.remove_prefix(rest.find('/') + 1);
        if (std::string uri = folder + std::string(rest); !rest.starts_with('/') && resources.holds(uri)) {
            return uri;
        }
    }
    for (const char* usual : {"", "textures/"}) {
        if (std::string uri = usual + std::string(last_part(name)); resources.holds(uri)) {
            return uri;
        }
    }
    if (is_relative) {
        resources.require_allowed(folder + name);
    }
    return std::nullopt;
}

MapImporter::File MapImporter::open(const SourceMap& map) {
    if (const Bytes embedded = find_embedded(scene_, map.file); !embedded.empty()) {
        return {Blob(std::vector(embedded.begin(), embedded.end()))};
    }
    const std::optional<std::string> uri = find_named_file(map.file, map.folder, resources_);
    if (!uri) {
        warnings_.add(
            fmt::format("the map '{:.200}' is left out: it is not in the model's folder", map.file));
        return {};
    }
    return {resources_.open(*uri), uri};
}

MapImporter::File& MapImporter::file_of(const SourceMap& map) {
    const auto [entry, is_new] = files_.try_emplace({map.folder, map.file});
    if (is_new) {
        entry->second = open(map);
    }
    return entry->second;
}

Image MapImporter::pixels_of(const SourceMap* map) {
    if (!exists(map)) {
        return {};
    }
    File& file = file_of(*map);
    if (!file.pixels) {
        const std::string name = fmt::format("the map '{:.200}'", map->file);
        try {
            const SharedArray<std::byte> bytes = file.bytes.read();
            charge_image(read_image_header(bytes.span()), bytes.size(), name, budget_);
            file.pixels = to_bytes(detail::decode_texture(bytes.span()));
        } catch (const LimitError&) {
            throw;
        } catch (const LoadError& error) {
            warnings_.add(fmt::format("{} is left out: {}", name, error.what()));
            file = {.pixels = Image()};
        }
    }
    return file.pixels.value_or(Image());
}

Index MapImporter::embed(Bytes file) {
    return writer_.append("/images", {{"bufferView", writer_.add_view(file)}});
}

Index MapImporter::add_made(const std::string& recipe, const std::function<Image()>& make) {
    const auto [entry, is_new] = made_.try_emplace(recipe);
    if (is_new) {
        const Image image = make();
        budget_.decoded_bytes.take(image.bytes().size(), "a packed map");
        entry->second = embed(encode_image(image, ImageFormat::PNG));
    }
    return entry->second;
}

std::optional<Index> MapImporter::as_it_is(const SourceMap* map) {
    if (!exists(map)) {
        return std::nullopt;
    }
    File& file = file_of(*map);
    if (!file.image) {
        file.image =
            file.uri ? writer_.append("/images", {{"uri", *file.uri}}) : embed(file.bytes.read().span());
    }
    return file.image;
}

MapImporter::ColorImage MapImporter::color(const SourceMap* color, const SourceMap* opacity,
                                           bool takes_own_alpha) {
    const Image mask = pixels_of(opacity);
    if (mask.empty()) {
        const bool looks = takes_own_alpha && exists(color) && may_have_alpha(file_of(*color).bytes);
        const Image pixels = looks ? pixels_of(color) : Image();
        return {as_it_is(color),
                !pixels.empty() && has_alpha(pixels) ? alpha_mode_of({pixels, 3}) : AlphaMode::OPAQUE};
    }
    // The colours of a map that serves as both are no opacity.
    const bool is_one_file = color && color->file == opacity->file;
    const MapChannel alpha{mask, opacity->channel.value_or(is_one_file || has_alpha(mask) ? 3 : 1)};
    if (is_one_file && alpha.channel == 3) {
        return {as_it_is(color), alpha_mode_of(alpha)};
    }
    const Image rgb = pixels_of(color);
    return {add_made("color " + recipe_of(color) + recipe_of(opacity),
                     [&] { return pack_channels({{{rgb, 0}, {rgb, 1}, {rgb, 2}, alpha}}); }),
            alpha_mode_of(alpha)};
}

std::optional<Index> MapImporter::normals_from_bump(const SourceMap* bump) {
    const Image pixels = pixels_of(bump);
    if (pixels.empty() || !holds_heights(pixels)) {
        return as_it_is(bump);
    }
    // No format says how high white is. At two texels, a sharp step slopes by 45 degrees.
    const float height = 2 / static_cast<float>(pixels.get_size().width);
    return add_made("bump " + recipe_of(bump), [&] {
        return to_bytes(normal_from_height(*Texture::create(pixels), height)->get_image()->get_pixels());
    });
}

std::optional<Index> MapImporter::metallic_roughness(const SourceMap* metallic, const SourceMap* roughness) {
    const MapChannel blue{pixels_of(metallic), metallic ? metallic->channel.value_or(2) : 0};
    const MapChannel green{pixels_of(roughness), roughness ? roughness->channel.value_or(1) : 0};
    if (blue.image.empty() && green.image.empty()) {
        return std::nullopt;
    }
    return add_made("metal " + recipe_of(metallic) + "," + recipe_of(roughness),
                    [&] { return pack_channels({{{}, green, blue, {}}}); });
}

} // namespace burnish::gltf
