#include <burnish/core/texture_image.hpp>

#include <burnish/core/detail/require.hpp>
#include <burnish/core/image_io.hpp>

#include <utility>

namespace burnish {

TextureImage::TextureImage(Image pixels, SharedArray<std::byte> file)
    : size_(pixels.get_size()), type_(pixels.get_type()), file_(std::move(file)), pixels_(std::move(pixels)) {
    detail::require(pixels_.get_channels() == 4, "a texture's image must have four channels");
}

Image TextureImage::get_pixels() const {
    const std::scoped_lock lock(mutex_);
    if (pixels_.empty()) {
        pixels_ = generate_ ? generate_() : decode_image(file_.span());
    }
    return pixels_;
}

void TextureImage::release_pixels() const {
    const std::scoped_lock lock(mutex_);
    if (file_ && !std::exchange(was_released_, true)) {
        pixels_ = {};
    }
}

} // namespace burnish
