// Textures and environments.
#include "arrays.hpp"
#include "binding.hpp"

#include <fmt/format.h>

namespace burnish::python {
namespace {

using WrapArgument = std::variant<Wrap, std::pair<Wrap, Wrap>>;

void set_wrap(TextureOptions& options, const WrapArgument& wrap) {
    const auto* both = std::get_if<std::pair<Wrap, Wrap>>(&wrap);
    options.wrap = both ? both->first : std::get<Wrap>(wrap);
    options.wrap_v = both ? std::optional(both->second) : std::nullopt;
}

TextureOptions make_options(Filter filter, const WrapArgument& wrap, ColorSpace color_space, bool mipmaps) {
    TextureOptions options{
        .filter = filter, .mipmap_filter = filter, .color_space = color_space, .mipmaps = mipmaps};
    set_wrap(options, wrap);
    return options;
}

using TextureArgument = Hinted<"burnish.Texture | numpy.typing.ArrayLike">;

std::shared_ptr<Texture> read_texture(const TextureArgument& source) {
    return py::isinstance<Texture>(source.object) ? source.object.cast<std::shared_ptr<Texture>>()
                                                  : Texture::create(read_image(source.object));
}

/// A property that sets two sampler options at once.
template <class Value, class Set>
void def_option(Class<Texture>& binding, const char* name, Value TextureOptions::* member, Set set_other,
                const char* doc) {
    def_parameter<Value>(
        binding, name, [member](const Texture& self) { return self.get_options().*member; },
        [=](Texture& self, Value value) {
            TextureOptions options = self.get_options();
            options.*member = value;
            set_other(options);
            self.set_options(options);
        },
        doc);
}

void bind_sampling(Class<Texture>& texture) {
    def_option(
        texture, "filter", &TextureOptions::filter,
        [](TextureOptions& options) { options.minify_filter = options.mipmap_filter = options.filter; },
        "How texels are blended.");
    def_parameter<WrapArgument>(
        texture, "wrap", [](const Texture& self) { return self.get_options().wrap; },
        [](Texture& self, const WrapArgument& wrap) {
            TextureOptions options = self.get_options();
            set_wrap(options, wrap);
            self.set_options(options);
        },
        "What lies beyond the edges. It may be set to a pair, for u and v, and then reads as u's.");
    def_option(
        texture, "color_space", &TextureOptions::color_space, [](TextureOptions&) {},
        "How integer texels are read.");
    def_option(
        texture, "mipmaps", &TextureOptions::mipmaps, [](TextureOptions&) {},
        "Whether it is averaged where it is drawn small.");
}

void bind_texture(py::module_& module) {
    Class<Texture> texture(module, "Texture",
                           "An image and the way to sample it. UV (0, 0) is its top left corner.");
    texture
        .def(py::init([](const ArrayLike& array, Filter filter, const WrapArgument& wrap,
                         ColorSpace color_space, bool mipmaps) {
                 return Texture::create(read_image(array.object),
                                        make_options(filter, wrap, color_space, mipmaps));
             }),
             "array"_a, py::kw_only(), "filter"_a = "linear", "wrap"_a = "repeat", "color_space"_a = "auto",
             "mipmaps"_a = true,
             "Copies a PIL image, or (H, W) or (H, W, 1 to 4) of uint8, uint16 or float. Floats are always "
             "linear. `wrap` "
             "may be a pair, for u and v.")
        .def_static(
            "load",
            [](const FileArgument& source, Filter filter, const WrapArgument& wrap, ColorSpace color_space,
               bool mipmaps) {
                const File file = read_file_argument(source.object);
                const WithoutGil released;
                return std::visit(
                    [&](const auto& from) {
                        return Texture::load(from, make_options(filter, wrap, color_space, mipmaps));
                    },
                    file);
            },
            "path_or_bytes"_a, py::kw_only(), "filter"_a = "linear", "wrap"_a = "repeat",
            "color_space"_a = "auto", "mipmaps"_a = true,
            "Reads PNG, JPEG, WebP, Radiance .hdr, EXR, DDS, KTX2, BMP, TGA or GIF.")
        .def(
            "update",
            [](Texture& self, const ArrayLike& array) {
                return Self<Texture>{self.update(read_image(array.object))};
            },
            "array"_a,
            "Replaces the pixels, with any size or type. The next frame shows them and compiles nothing.")
        .def_property_readonly("size", &Texture::get_size, "(width, height).")
        .def_property_readonly(
            "pixels", [](const Texture& self) { return share(self.get_image()->get_pixels(), false); },
            "A read-only (H, W, 4) array.")
        .def("__repr__", [](const Texture& self) {
            return fmt::format("<Texture {}x{}>", self.get_size().width, self.get_size().height);
        });
    def_copy(texture, "An independent texture with the same pixels.");
    bind_sampling(texture);
}

void bind_environment(py::module_& module) {
    Class<Environment> environment(
        module, "Environment",
        "Light from every direction, in nits.\n\nIn its equirectangular image the top row is +Y, "
        "the centre column is +X and u = 0.75 is +Z.");
    environment
        .def(py::init([](const ArrayLike& array) { return Environment::create(read_image(array.object)); }),
             "array"_a,
             "From an equirectangular image. Floats are nits, and integers are sRGB with white as 1 nit.")
        .def_static(
            "load",
            [](const std::filesystem::path& path) {
                return load_environment([&] { return Environment::load(path); });
            },
            "path"_a,
            "Reads an .hdr or .exr file, or an ordinary picture. NaN and infinity are repaired, with a "
            "warning.")
        .def_static("studio", &Environment::studio, "A neutral room with soft boxes.")
        .def_static(
            "uniform", [](const Color<3>& color) { return Environment::uniform(color); }, "color"_a = 1.0,
            "The same light from all sides.")
        .def_static(
            "hemisphere",
            [](const Color<3>& sky, const Color<3>& ground) { return Environment::hemisphere(sky, ground); },
            "sky"_a, "ground"_a, "One colour above the horizon and another below.");
    def_copy(environment, "An independent environment with the same image.");
    def_parameter<float>(environment, "intensity", &Environment::get_intensity, &Environment::set_intensity,
                         "Multiplies the image.");
    def_parameter<float>(environment, "rotation", &Environment::get_rotation, &Environment::set_rotation,
                         "Degrees about +Y.");
}

} // namespace

std::shared_ptr<Environment> load_environment(const std::function<std::shared_ptr<Environment>()>& load) {
    std::shared_ptr<Environment> environment;
    {
        const WithoutGil released;
        environment = load();
    }
    for (const std::string& warning :
         environment ? environment->get_warnings() : std::vector<std::string>()) {
        warn("LoadWarning", warning);
    }
    return environment;
}

void bind_textures(py::module_& module) {
    bind_enum<Filter>(module, "How a texture's texels are blended.");
    bind_enum<Wrap>(module, "What lies beyond a texture's edges.");
    bind_enum<ColorSpace>(module, "How integer texels are read. AUTO leaves it to the stage.");
    bind_texture(module);
    bind_environment(module);
    module
        .def(
            "normal_from_height",
            [](const TextureArgument& heights, float height) {
                return normal_from_height(*read_texture(heights), height);
            },
            "heights"_a, "height"_a = 0.02,
            "A normal map of the red channel. `height` is that of white, as a share of the map's width. It "
            "wraps if the texture repeats.")
        .def(
            "convert_normal_map",
            [](const TextureArgument& normals, std::string_view channels, bool flip_green) {
                return convert_normal_map(*read_texture(normals), channels, flip_green);
            },
            "normals"_a, "channels"_a = "rgb", py::kw_only(), "flip_green"_a = false,
            "A normal map in glTF's form. `channels` is 'rgb', or the two of 'rgba' that hold x and y: 'ra' "
            "for an array of two channels.")
        .def("detail_field", detail_field, "size"_a = 256, "seed"_a = 0,
             "Fractal noise that tiles, for the detail effect.");
}

} // namespace burnish::python
