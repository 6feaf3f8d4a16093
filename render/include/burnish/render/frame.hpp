#pragma once

#include <burnish/core/image.hpp>
#include <burnish/shading/output.hpp>
#include <burnish/shading/shader_key.hpp>

#include <array>
#include <filesystem>
#include <optional>
#include <vector>

namespace burnish {

namespace detail {
struct FrameCoverage;
}

/// What a frame holds, wherever its pixels are.
class FrameLayout {
public:
    FrameLayout(Size size, const std::vector<Output>& outputs, std::optional<int> count = {});
    /// A batch whose views go world by world.
    static FrameLayout of_worlds(Size size, const std::vector<Output>& outputs, int worlds,
                                 std::size_t cameras);

    /// The size of one view, in pixels.
    Size get_size() const { return size_; }
    /// The number of views in a batch, and nothing for a single render.
    std::optional<int> get_count() const { return count_; }
    /// Nothing unless it is a batch of worlds. `get_count` then counts the views of them all.
    std::optional<int> get_world_count() const { return worlds_; }
    /// The outputs, in the order of the `Output` enumeration.
    const std::vector<Output>& get_outputs() const { return outputs_; }
    bool has(Output output) const;
    /// As an array: ([[worlds,] views,] height, width[, channels]). Throws `std::invalid_argument` for an
    /// output that was not asked for.
    std::vector<std::size_t> shape_of(Output output) const;
    std::size_t bytes_per_view(Output output) const {
        return size_.area() * format_of(output).bytes_per_pixel();
    }

protected:
    void require(Output output) const;
    /// The layout of one view of a batch, or of one world's views. Throws `std::out_of_range`.
    FrameLayout view_layout(int index) const;

private:
    friend detail::FrameCoverage;

    Size size_;
    std::optional<int> count_;
    std::vector<Output> outputs_;
    std::optional<int> worlds_;
};

/// The pictures of one render, or of a batch. They belong to the caller: no later frame overwrites them, and
/// they outlive the renderer. Copies of a frame share their pixels.
class Frame : public FrameLayout {
public:
    /// Leaves the pixels unset.
    explicit Frame(const FrameLayout& layout);

    /// The views of a batch lie one below the other. Throws for an output that was not asked for.
    const Image& get(Output output) const;
    const Image& get_color() const { return get(Output::COLOR); }
    const Image& get_radiance() const { return get(Output::RADIANCE); }
    const Image& get_depth() const { return get(Output::DEPTH); }
    const Image& get_position() const { return get(Output::POSITION); }
    const Image& get_normal() const { return get(Output::NORMAL); }
    const Image& get_id() const { return get(Output::ID); }
    const Image& get_label() const { return get(Output::LABEL); }

    /// One view of a batch, or the batch of one world. It shares its pixels.
    Frame operator[](int index) const;

    /// Any output as RGBA bytes for the eye. It is transparent where nothing is drawn.
    Image preview(Output output) const;

    /// The suffix picks the format, and the file appears whole or not at all.
    /// - .npz holds the output as it is, or all of them if none is named. Worlds save only so. For the other
    ///   formats, the default is the colour, or the frame's only output.
    /// - .exr holds one view's output without loss. Colour becomes linear.
    /// - .png, .webp and .jpg (laid on white) hold the `preview` of an output that `fits_in_bytes`.
    ///   A .png also holds ids and labels below 65,536, in 16 bits.
    /// - With `scale`, a .png holds depth or distance times that, rounded to 16 bits.
    /// - A batch as .webp or .mp4 is an animation, at `fps`. An .mp4 is laid on white, and needs ffmpeg.
    /// Anything else would lose values, and throws `std::invalid_argument`.
    void save(const std::filesystem::path& path, std::optional<Output> output = {}, float fps = 30,
              std::optional<float> scale = {}) const;

private:
    friend detail::FrameCoverage;

    Frame(const FrameLayout& layout, const Frame& batch, int index);

    std::array<Image, enum_count<Output>> images_;
};

/// False for lengths, numbers and UVs, which a picture of bytes would falsify.
constexpr bool fits_in_bytes(Output output) {
    return output != Output::DEPTH && output != Output::POSITION && output != Output::UV &&
           output != Output::ID && output != Output::LABEL && output != Output::TRIANGLE &&
           output != Output::DISTANCE && output != Output::FLOW;
}

/// The colour that a render gives for this radiance, which has three channels of floats, or four with
/// premultiplied alpha.
Image tone_map(const Image& radiance, float exposure = 1, ToneMapping tone_mapping = ToneMapping::NEUTRAL);

/// As `Frame`, in the memory of an NVIDIA GPU, in the primary CUDA context of the device. All writes to it
/// are complete.
class CudaFrame : public FrameLayout {
public:
    using Memory = std::array<std::shared_ptr<std::byte>, enum_count<Output>>;

    CudaFrame(const FrameLayout& layout, int device, Memory memory)
        : FrameLayout(layout), device_(device), memory_(std::move(memory)) {}

    /// CUDA's number for it.
    int get_device() const { return device_; }
    /// A device pointer to a packed array of `shape_of(output)`, which lives as long as any copy of the
    /// pointer.
    const std::shared_ptr<std::byte>& get(Output output) const;
    CudaFrame operator[](int index) const;

private:
    int device_;
    Memory memory_;
};

} // namespace burnish
