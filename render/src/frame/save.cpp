#include <burnish/core/detail/animation_writer.hpp>
#include <burnish/core/detail/files.hpp>
#include <burnish/core/detail/npz.hpp>
#include <burnish/core/detail/require.hpp>
#include <burnish/core/image_io.hpp>
#include <burnish/render/detail/picture_pixels.hpp>
#include <burnish/render/frame.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace burnish {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse(const fs::path& path, Output output, std::string_view remedy) {
    throw std::invalid_argument(fmt::format("{}: this format cannot hold '{}' without loss; {}",
                                            path.string(), to_string(output), remedy));
}

/// Converts the image to a narrower pixel type. Nothing if a value exceeds `most`.
template <class To, class From> std::optional<Image> narrowed(const Image& image, PixelType type, From most) {
    const std::span<const From> values = image.values<From>();
    if (std::ranges::max(values) > most) {
        return std::nullopt;
    }
    Image result(image.get_size(), 1, type);
    std::ranges::transform(values, result.values<To>().begin(),
                           [](From value) { return static_cast<To>(value); });
    return result;
}

Image scaled_lengths(const Frame& frame, Output output, float scale, const fs::path& path) {
    detail::require_positive("scale", scale);
    detail::require((output == Output::DEPTH || output == Output::DISTANCE) && !frame.get_count() &&
                        detail::lower_case_suffix(path) == ".png",
                    "scale is for the depth or the distance of one view, saved as .png");
    Image shorts(frame.get_size(), 1, PixelType::UINT16);
    std::ranges::transform(
        frame.get(output).values<float>(), shorts.values<std::uint16_t>().begin(), [&](float metres) {
            const double value = std::round(double{metres} * scale);
            if (value != std::clamp<double>(value, 0, 0xFFFF)) {
                throw std::invalid_argument(fmt::format(
                    "{}: a {} of {} m does not fit 16 bits at a scale of {}, which holds 0 to {} m",
                    path.string(), to_string(output), metres, scale, 0xFFFF / scale));
            }
            return static_cast<std::uint16_t>(value);
        });
    return shorts;
}

Image for_exr(const Frame& frame, Output output, const fs::path& path) {
    if (output == Output::TRIANGLE ||
        output == Output::FLOW_VISIBLE) { // EXR has no signed integers, and no bytes.
        const std::optional<Image> floats =
            output == Output::FLOW_VISIBLE
                ? narrowed<float, std::uint8_t>(frame.get(output), PixelType::FLOAT32, 1)
                : narrowed<float, std::int32_t>(frame.get(output), PixelType::FLOAT32, 1 << 24);
        if (!floats) {
            refuse(path, output, "save it as .npz");
        }
        return *floats;
    }
    if (output != Output::COLOR) {
        return frame.get(output);
    }
    Image linear = to_linear_rgba(frame.get_color());
    const std::span<float> values = linear.values<float>();
    for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] *= i % 4 == 3 ? 1 : values[i | 3U];
    } // EXR's alpha is premultiplied.
    return linear;
}

} // namespace

Image detail::picture_pixels(const Frame& frame, Output output, const fs::path& path) {
    if (fits_in_bytes(output)) {
        return output == Output::COLOR ? frame.get_color() : frame.preview(output);
    }
    if (format_of(output).type == PixelType::UINT32 && detail::lower_case_suffix(path) == ".png") {
        if (const auto shorts =
                narrowed<std::uint16_t, std::uint32_t>(frame.get(output), PixelType::UINT16, 0xFFFF)) {
            return *shorts;
        }
    }
    refuse(path, output, "save it as .exr or .npz, or save its preview");
}

void Frame::save(const fs::path& path, std::optional<Output> output, float fps,
                 std::optional<float> scale) const {
    const std::string suffix = detail::lower_case_suffix(path);
    const Output chosen = output.value_or(get_outputs().size() == 1 ? get_outputs().front() : Output::COLOR);
    if (scale) {
        save_image(scaled_lengths(*this, chosen, *scale, path), path);
        return;
    }
    if (suffix == ".npz") {
        std::vector<detail::NamedArray> arrays;
        for (const Output each : output ? std::vector{*output} : get_outputs()) {
            arrays.push_back(
                {std::string(to_string(each)), shape_of(each), get(each), each == Output::FLOW_VISIBLE});
        }
        detail::save_npz(arrays, path);
        return;
    }
    if (get_world_count()) {
        throw std::invalid_argument(
            fmt::format("{}: worlds are saved as .npz; or save each frame[world][camera]", path.string()));
    }
    if (!get_count()) {
        save_image(suffix == ".exr" ? for_exr(*this, chosen, path)
                                    : detail::picture_pixels(*this, chosen, path),
                   path);
    } else if (detail::holds_animation(path)) {
        const std::unique_ptr<detail::AnimationWriter> writer = detail::open_animation(path, get_size(), fps);
        for (int view = 0; view < get_count(); ++view) {
            writer->add(detail::picture_pixels((*this)[view], chosen, path));
        }
        writer->finish();
    } else {
        throw std::invalid_argument(fmt::format(
            "{}: a batch is saved as .npz, .mp4 or an animated .webp; or save each frame[i]", path.string()));
    }
}

} // namespace burnish
