#include <burnish/core/texture.hpp>

#include <burnish/core/detail/files.hpp>
#include <burnish/core/detail/require.hpp>
#include <burnish/core/detail/texture_decoding.hpp>
#include <burnish/core/errors.hpp>
#include <burnish/core/image_io.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace burnish {
namespace {

std::shared_ptr<const TextureImage> adopt(Image image, SharedArray<std::byte> file = {}) {
    const auto [width, height] = image.get_size();
    if (std::max(width, height) > max_image_side) {
        throw std::invalid_argument(fmt::format("a texture of {}x{} pixels is past the limit of {} a side",
                                                width, height, max_image_side));
    }
    if (image.get_type() == PixelType::FLOAT32) {
        detail::require_all_within("a texture's values", image.values<float>(), -detail::unbounded,
                                   detail::unbounded);
    }
    return std::make_shared<const TextureImage>(to_rgba(std::move(image)), std::move(file));
}

} // namespace

std::shared_ptr<Texture> Texture::create(Image image, const TextureOptions& options) {
    return create(adopt(std::move(image)), options);
}

std::shared_ptr<Texture> Texture::create(std::shared_ptr<const TextureImage> image,
                                         const TextureOptions& options) {
    detail::require(image != nullptr, "a texture needs an image");
    std::shared_ptr<Texture> texture(new Texture);
    texture->image_ = std::move(image);
    texture->options_ = options;
    return texture;
}

std::shared_ptr<Texture> Texture::load(const std::filesystem::path& path, const TextureOptions& options) {
    const SharedArray<std::byte> file = detail::read_file(path, max_image_file_bytes);
    try {
        return create(adopt(detail::decode_texture(file.span()), file), options);
    } catch (const LoadError& error) {
        throw LoadError(fmt::format("{}: {}", path.string(), error.what()));
    }
}

std::shared_ptr<Texture> Texture::load(std::span<const std::byte> file, const TextureOptions& options) {
    return create(adopt(detail::decode_texture(file), std::vector(file.begin(), file.end())), options);
}

Texture& Texture::update(Image image) {
    image_ = adopt(std::move(image));
    touch();
    return *this;
}

Texture& Texture::set_options(const TextureOptions& options) {
    options_ = options;
    touch();
    return *this;
}

} // namespace burnish
