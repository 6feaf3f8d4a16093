#include <burnish/render/detail/frame_coverage.hpp>

#include <algorithm>

namespace burnish::detail {

FrameLayout FrameCoverage::with_ids(FrameLayout wanted) {
    if (std::vector<Output>& outputs = wanted.outputs_;
        !wanted.has(Output::ID) && std::ranges::any_of(outputs, is_needed_by)) {
        outputs.insert(std::ranges::lower_bound(outputs, Output::ID), Output::ID);
    }
    return wanted;
}

Frame FrameCoverage::hide_ids(Frame drawn, const FrameLayout& wanted) {
    drawn.outputs_ = wanted.outputs_;
    return drawn;
}

std::span<const std::uint32_t> FrameCoverage::ids_of(const Frame& frame) {
    const Image& ids = frame.images_[index_of(Output::ID)];
    return ids.bytes().empty() ? std::span<const std::uint32_t>() : ids.values<std::uint32_t>();
}

void FrameCoverage::add_to_batch(std::optional<Frame>& batch, int count, int index, const Frame& view) {
    const FrameLayout wanted(view.get_size(), view.get_outputs(), count);
    Frame place = (batch ? *batch : batch.emplace(hide_ids(Frame(with_ids(wanted)), wanted)))[index];
    for (std::size_t i = 0; i < view.images_.size(); ++i) {
        std::ranges::copy(view.images_[i].bytes(), place.images_[i].bytes().begin());
    }
}

} // namespace burnish::detail
