#include "picture_writer.hpp"

#include <burnish/render/detail/picture_pixels.hpp>

namespace burnish {

PictureWriter::PictureWriter(const std::filesystem::path& picture, const PictureOptions& options)
    : picture_(picture), count_(frame_count(options)) {
    for (const PictureFile& file : files_of(picture, options)) {
        if (file.frame || count_ == 0) {
            of_one_view_.emplace(file.frame.value_or(0), file);
        } else {
            of_all_views_.push_back(file);
        }
    }
}

void PictureWriter::add(const DrawnView& view) {
    if (view.index == 0 && picture_.has_parent_path()) {
        std::filesystem::create_directories(picture_.parent_path());
    }
    for (auto [entry, end] = of_one_view_.equal_range(view.index); entry != end; ++entry) {
        view.frame.save(entry->second.path, entry->second.output);
    }
    for (const PictureFile& file : of_all_views_) {
        add_to_whole(file, view);
    }
}

void PictureWriter::add_to_whole(const PictureFile& file, const DrawnView& view) {
    if (!file.output) {
        add_to_batch(batch_, count_, view.index, view.frame);
        return;
    }
    const Image pixels = detail::picture_pixels(view.frame, *file.output, file.path);
    std::unique_ptr<detail::AnimationWriter>& animation = animations_[*file.output];
    if (!animation) {
        animation = detail::open_animation(file.path, view.frame.get_size(), view.fps);
    }
    animation->add(pixels);
}

void PictureWriter::finish() {
    for (const auto& [output, animation] : animations_) {
        animation->finish();
    }
    if (batch_) {
        batch_->save(picture_);
    }
}

} // namespace burnish
