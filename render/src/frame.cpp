#include <burnish/render/frame.hpp>

#include <burnish/core/image_io.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace burnish {

Frame::Frame(Size size, const std::vector<Output>& outputs) : size_(size) {
    for (const Output output : outputs) {
        images_.at(index_of(output)) =
            Image(size, 4, output == Output::COLOR ? PixelType::UINT8 : PixelType::FLOAT32);
    }
}

std::vector<Output> Frame::get_outputs() const {
    std::vector<Output> outputs;
    std::ranges::copy_if(enumerators<Output>(), std::back_inserter(outputs),
                         [&](Output output) { return has(output); });
    return outputs;
}

const Image& Frame::get(Output output) const {
    if (!has(output)) {
        throw std::invalid_argument(
            fmt::format("the frame has no '{}': add it to the outputs of the render", to_string(output)));
    }
    return images_.at(index_of(output));
}

void Frame::save(const std::filesystem::path& path, Output output) const { save_image(get(output), path); }

} // namespace burnish
