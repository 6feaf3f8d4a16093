#pragma once

#include <burnish/render/frame.hpp>

namespace burnish::detail {

/// A material's value may be 0 on a surface, so it cannot tell where nothing is drawn. A frame with such an
/// output also holds the ids, without listing them, and its previews take their alpha from those.
struct FrameCoverage {
    static bool is_needed_by(Output output) {
        return output >= Output::BASE_COLOR && output <= Output::OCCLUSION &&
               output != Output::TANGENT_NORMAL;
    }

    /// The outputs that must be drawn for those that are wanted.
    static FrameLayout with_ids(FrameLayout wanted);
    /// Lists only the wanted outputs of a frame that was drawn with that layout.
    static Frame hide_ids(Frame drawn, const FrameLayout& wanted);
    /// Empty if the frame has none.
    static std::span<const std::uint32_t> ids_of(const Frame& frame);
    /// Copies a view into its place in a batch of `count`, which is made on the first call.
    static void add_to_batch(std::optional<Frame>& batch, int count, int index, const Frame& view);
};

} // namespace burnish::detail
