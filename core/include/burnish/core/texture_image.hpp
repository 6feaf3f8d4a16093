#pragma once

#include <burnish/core/image.hpp>
#include <burnish/core/shared_array.hpp>

#include <functional>
#include <mutex>

namespace burnish {

/// A texture's content, in RGBA. It never changes, so threads share it freely, and textures that share one
/// share its upload.
class TextureImage {
public:
    /// `file` is what the pixels were decoded from, if anything. Export writes it back.
    explicit TextureImage(Image pixels, SharedArray<std::byte> file = {});
    /// The pixels are generated when they are first needed.
    TextureImage(Size size, PixelType type, std::function<Image()> generate)
        : size_(size), type_(type), generate_(std::move(generate)) {}

    Size get_size() const { return size_; }
    PixelType get_type() const { return type_; }
    const SharedArray<std::byte>& get_file() const { return file_; }
    /// 1 if any texel is opaque, or if the pixels are generated.
    float get_max_alpha() const { return max_alpha_; }
    /// The pixels must not be written to.
    Image get_pixels() const;

    /// Called by a renderer after its upload. Pixels that came from a file are freed; if they are ever needed
    /// again, they are decoded again and then kept.
    void release_pixels() const;

private:
    Size size_;
    PixelType type_;
    SharedArray<std::byte> file_;
    std::function<Image()> generate_;
    float max_alpha_ = 1;

    mutable std::mutex mutex_;
    mutable Image pixels_;
    mutable bool was_released_ = false;
};

} // namespace burnish
