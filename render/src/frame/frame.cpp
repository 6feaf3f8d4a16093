#include <burnish/render/frame.hpp>

#include <burnish/core/detail/memory.hpp>
#include <burnish/core/detail/require.hpp>

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

namespace burnish {

FrameLayout::FrameLayout(Size size, const std::vector<Output>& outputs, std::optional<int> count)
    : size_(size), count_(count) {
    detail::require(count.value_or(1) > 0, "a batch needs at least one view");
    detail::require(std::int64_t{size.height} * count.value_or(1) <= INT32_MAX,
                    "the batch has too many views for one frame");
    std::ranges::copy_if(enumerators<Output>(), std::back_inserter(outputs_),
                         [&](Output output) { return std::ranges::count(outputs, output) > 0; });
}

FrameLayout FrameLayout::of_worlds(Size size, const std::vector<Output>& outputs, int worlds,
                                   std::size_t cameras) {
    detail::require(worlds * cameras <= INT32_MAX, "the batch has too many views for one frame");
    FrameLayout layout(size, outputs, static_cast<int>(worlds * cameras));
    layout.worlds_ = worlds;
    return layout;
}

bool FrameLayout::has(Output output) const { return std::ranges::binary_search(outputs_, output); }

void FrameLayout::require(Output output) const {
    if (!has(output)) {
        throw std::invalid_argument(
            fmt::format("the frame has no '{}': add it to the outputs of the render", to_string(output)));
    }
}

std::vector<std::size_t> FrameLayout::shape_of(Output output) const {
    require(output);
    std::vector<std::size_t> shape;
    if (worlds_) {
        shape.push_back(*worlds_);
    }
    if (count_) {
        shape.push_back(*count_ / worlds_.value_or(1));
    }
    shape.push_back(size_.height);
    shape.push_back(size_.width);
    if (const int channels = format_of(output).channels; channels > 1) {
        shape.push_back(channels);
    }
    return shape;
}

FrameLayout FrameLayout::view_layout(int index) const {
    if (worlds_) {
        if (index < 0 || index >= *worlds_) {
            throw std::out_of_range(fmt::format("the batch has {} worlds, and no world {}", *worlds_, index));
        }
        return {size_, outputs_, count_.value_or(1) / *worlds_};
    }
    if (index < 0 || index >= count_.value_or(0)) {
        throw std::out_of_range(count_ ? fmt::format("the batch has {} views, and no view {}", *count_, index)
                                       : "the frame is not a batch");
    }
    return {size_, outputs_};
}

Frame::Frame(const FrameLayout& layout) : FrameLayout(layout) {
    // The system might grant more than it has, and kill the process once that was used.
    static const double memory =
        static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
    double bytes = 0;
    for (const Output output : get_outputs()) {
        bytes += static_cast<double>(bytes_per_view(output)) * get_count().value_or(1);
    }
    if (bytes > memory) {
        throw std::invalid_argument(fmt::format(
            "the frame would take {:.0f} GB, and this machine has {:.0f}: use a smaller size, or fewer views",
            bytes / 1e9, memory / 1e9));
    }
    const Size stacked(get_size().width, get_size().height * get_count().value_or(1));
    for (const Output output : get_outputs()) {
        Image& image = images_.at(index_of(output));
        image = Image(stacked, format_of(output).channels, format_of(output).type);
        detail::prefer_huge_pages(image.bytes().data(), image.bytes().size());
    }
}

Frame::Frame(const FrameLayout& layout, const Frame& batch, int index) : FrameLayout(layout) {
    const int height = get_size().height * get_count().value_or(1);
    std::ranges::transform(batch.images_, images_.begin(), [&](const Image& all) {
        return all.bytes().empty() ? Image() : all.rows(index * height, height);
    });
}

const Image& Frame::get(Output output) const {
    require(output);
    return images_.at(index_of(output));
}

Frame Frame::operator[](int index) const { return {view_layout(index), *this, index}; }

const std::shared_ptr<std::byte>& CudaFrame::get(Output output) const {
    require(output);
    return memory_.at(index_of(output));
}

CudaFrame CudaFrame::operator[](int index) const {
    CudaFrame view(view_layout(index), device_, {});
    for (const Output output : get_outputs()) {
        const std::size_t bytes = bytes_per_view(output) * view.get_count().value_or(1);
        view.memory_.at(index_of(output)) = {get(output), get(output).get() + index * bytes};
    }
    return view;
}

} // namespace burnish
