#pragma once

#include <burnish/core/editable.hpp>
#include <burnish/core/enum_names.hpp>
#include <burnish/core/texture_image.hpp>

#include <compare>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>

namespace burnish {

enum class Filter : std::uint8_t { NEAREST, LINEAR };
constexpr auto enum_names(Filter) { return detail::names("nearest", "linear"); }

enum class Wrap : std::uint8_t { REPEAT, CLAMP, MIRROR };
constexpr auto enum_names(Wrap) { return detail::names("repeat", "clamp", "mirror"); }

/// How integer texels are read. AUTO leaves it to the stage. Floats are always linear.
enum class ColorSpace : std::uint8_t { AUTO, SRGB, LINEAR };
constexpr auto enum_names(ColorSpace) { return detail::names("auto", "srgb", "linear"); }

struct TextureOptions {
    Filter filter = Filter::LINEAR;
    std::optional<Filter> minify_filter{}; ///< Where texels are smaller than pixels. By default, `filter`.
    Filter mipmap_filter = Filter::LINEAR; ///< Between two mipmap levels.
    Wrap wrap = Wrap::REPEAT;
    std::optional<Wrap> wrap_v{}; ///< By default, `wrap`.
    ColorSpace color_space = ColorSpace::AUTO;
    bool mipmaps = true;

    bool operator==(const TextureOptions&) const = default;
};

/// An image and the way to sample it. UV (0, 0) is its top left corner.
class Texture : public Editable {
public:
    /// Takes 1 to 4 channels of UINT8, UINT16 or FLOAT32. The texture shares no pixels with the caller.
    static std::shared_ptr<Texture> create(Image image, const TextureOptions& options = {});
    static std::shared_ptr<Texture> create(std::shared_ptr<const TextureImage> image,
                                           const TextureOptions& options = {});

    /// Throws `LoadError` for what `decode_image` cannot read.
    static std::shared_ptr<Texture> load(const std::filesystem::path& path,
                                         const TextureOptions& options = {});
    static std::shared_ptr<Texture> load(std::span<const std::byte> file, const TextureOptions& options = {});

    /// Replaces the pixels, with any size or type. The next frame shows them and compiles nothing.
    Texture& update(Image image);

    const std::shared_ptr<const TextureImage>& get_image() const { return image_; }
    Size get_size() const { return image_->get_size(); }
    const TextureOptions& get_options() const { return options_; }
    Texture& set_options(const TextureOptions& options);

    std::shared_ptr<Texture> clone() const { return create(image_, options_); }

private:
    Texture() = default;

    std::shared_ptr<const TextureImage> image_;
    TextureOptions options_;
};

} // namespace burnish
