#include "decode/images.hpp"

#include <burnish/core/detail/texture_decoding.hpp>

#include <algorithm>

namespace burnish::gltf {

void charge_image(const ImageHeader& header, std::size_t file_bytes, std::string_view name,
                  LoadBudget& budget) {
    const auto [width, height] = header.size;
    if (const int side = std::min(budget.limits.image_side, max_image_side); std::max(width, height) > side) {
        throw LimitError(fmt::format("{} has {}x{} pixels, past the limit of {} a side (Limits.image_side)",
                                     name, width, height, side));
    }
    budget.decoded_bytes.take(header.decoded_bytes() + file_bytes, name);
}

std::string Images::name_of(Index image) const {
    const std::string_view uri = document_.images[image].uri.value_or("data:");
    return uri.starts_with("data:") ? fmt::format("images[{}]", image)
                                    : fmt::format("images[{}] ({:.200})", image, uri);
}

void Images::warn(Index image, const LoadError& error, Warnings& warnings) const {
    warnings.add(fmt::format("{} is left out: {}", name_of(image), error.what()));
}

/// Reads an image's header from the shortest prefix that holds it. In a JPEG, any amount of metadata may come
/// first.
ImageHeader Images::peek_header(Index image, const Blob& file) {
    for (std::size_t size = 4096;; size *= 16) {
        try {
            return read_image_header(file.part(0, size).peek().span());
        } catch (const LoadError&) {
            if (size >= file.size()) {
                throw;
            }
        }
        // The search is charged, or any number of images could scan one large view that holds no header.
        budget_.decoded_bytes.take(std::min(16 * size, file.size()), name_of(image));
    }
}

Images::Entry Images::open(Index image) {
    const ImageSource& source = document_.images[image];
    if (!source.uri && !source.view) {
        throw LoadError("it has neither uri nor bufferView");
    }
    const Blob file = source.uri ? resources_.open(*source.uri) : views_.stored(*source.view);
    refuse_lfs_pointer(file);
    const ImageHeader header = peek_header(image, file);
    charge_image(header, file.size(), name_of(image), budget_);
    return {file, header.size};
}

std::optional<Index> Images::open(const TextureSource& texture, Warnings& warnings) {
    for (const Index image : texture.images) {
        const auto [entry, is_new] = entries_.try_emplace(image);
        try {
            if (is_new) {
                entry->second = open(image);
            }
        } catch (const LimitError&) {
            throw;
        } catch (const OutsideRootError& error) {
            throw LoadError(fmt::format("images[{}]: {}", image, error.what()));
        } catch (const LoadError& error) {
            warn(image, error, warnings);
        }
        if (entry->second.file.size() > 0) {
            return image;
        }
    }
    return std::nullopt;
}

std::vector<Index> Images::opened() const {
    std::vector<Index> images;
    for (const auto& [image, entry] : entries_) {
        if (entry.file.size() > 0) {
            images.push_back(image);
        }
    }
    std::ranges::stable_sort(images, std::greater(),
                             [&](Index image) { return entries_.at(image).file.size(); });
    return images;
}

void Images::decode(Index image, Warnings& warnings) {
    Entry& entry = entries_.at(image);
    try {
        const SharedArray<std::byte> file = entry.file.take();
        if (read_image_header(file.span()).size != entry.size) {
            throw LoadError("its size is not what its first bytes gave");
        }
        entry.decoded = std::make_shared<const TextureImage>(detail::decode_texture(file.span()), file);
    } catch (const LoadError& error) {
        warn(image, error, warnings);
    }
}

} // namespace burnish::gltf
