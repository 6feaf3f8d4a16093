#pragma once

#include "decode/views.hpp"
#include "warnings.hpp"

namespace burnish::gltf {

/// Throws `LimitError` for an image that is past the limits, and else charges it.
void charge_image(const ImageHeader& header, std::size_t file_bytes, std::string_view name,
                  LoadBudget& budget);

/// Loads a document's images in two steps: all headers are checked against the limits before any image is
/// decoded. A missing or broken image is a warning.
class Images {
public:
    Images(const Document& document, const Views& views, Resources& resources, LoadBudget& budget)
        : document_(document), views_(views), resources_(resources), budget_(budget) {}

    /// The first of the texture's images whose header can be read.
    std::optional<Index> open(const TextureSource& texture, Warnings& warnings);
    /// The indices of the opened images, the slowest to decode first.
    std::vector<Index> opened() const;
    /// Threads may decode different images at once.
    void decode(Index image, Warnings& warnings);
    /// Null if it could not be decoded.
    const std::shared_ptr<const TextureImage>& operator[](Index image) const {
        return entries_.at(image).decoded;
    }

private:
    struct Entry {
        Blob file;   ///< Empty if it could not be opened.
        Size size{}; ///< The size that was checked against the limits.
        std::shared_ptr<const TextureImage> decoded{};
    };

    ImageHeader peek_header(Index image, const Blob& file);
    Entry open(Index image);
    std::string name_of(Index image) const;
    void warn(Index image, const LoadError& error, Warnings& warnings) const;

    const Document& document_;
    const Views& views_;
    Resources& resources_;
    LoadBudget& budget_;
    std::map<Index, Entry> entries_;
};

} // namespace burnish::gltf
