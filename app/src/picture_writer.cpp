#include "picture_writer.hpp"

#include <burnish/render/detail/frame_coverage.hpp>
#include <burnish/render/detail/picture_pixels.hpp>

namespace burnish {

PictureWriter::PictureWriter(const std::filesystem::path& picture, const PictureOptions& options)
    : picture_(picture), count_(frame_count(options)) {
    for (const PictureFile& file : files_of(picture, options)) {
        if (file.holds_cameras) {
            transforms_path_ = file.path;
        } else if (file.frame || count_ == 0) {
            of_one_view_.emplace(file.frame.value_or(0), file);
        } else {
            of_all_views_.push_back(file);
        }
    }
}

void PictureWriter::add(const DrawnView& view) {
    if (const auto folder = transforms_path_.value_or(picture_).parent_path();
        view.index == 0 && !folder.empty()) {
        std::filesystem::create_directories(folder);
    }
    for (auto [entry, end] = of_one_view_.equal_range(view.index); entry != end; ++entry) {
        if (transforms_path_ && entry->second.output == Output::COLOR) {
            transforms_.add(entry->second.path, *view.camera, view.frame.get_size());
        }
        view.frame.save(entry->second.path, entry->second.output);
    }
    for (const PictureFile& file : of_all_views_) {
        add_to_whole(file, view);
    }
}

void PictureWriter::add_to_whole(const PictureFile& file, const DrawnView& view) {
    if (!file.output) {
        detail::FrameCoverage::add_to_batch(batch_, count_, view.index, view.frame);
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
    if (transforms_path_) {
        transforms_.save(*transforms_path_);
    }
}

} // namespace burnish
