#pragma once

#include <burnish/core/enum_names.hpp>
#include <burnish/core/image.hpp>

#include <array>
#include <filesystem>
#include <vector>

namespace burnish {

enum class Output : std::uint8_t {
    COLOR,    ///< UINT8 RGBA: sRGB with straight alpha.
    RADIANCE, ///< FLOAT32 RGBA: nits before exposure, with premultiplied alpha.
};
constexpr auto enum_names(Output) { return detail::names("color", "radiance"); }

/// The pictures of one render. They belong to the caller: no later frame overwrites them, and they outlive
/// the renderer. Copies of a frame share their pixels.
class Frame {
public:
    /// Has room for these outputs, and leaves their pixels unset.
    Frame(Size size, const std::vector<Output>& outputs);

    Size get_size() const { return size_; }
    std::vector<Output> get_outputs() const;
    bool has(Output output) const { return !images_.at(index_of(output)).empty(); }

    /// Throws `std::invalid_argument` for an output that was not asked for.
    const Image& get(Output output) const;
    const Image& get_color() const { return get(Output::COLOR); }
    const Image& get_radiance() const { return get(Output::RADIANCE); }

    /// The suffix picks the format: .png, .jpg (laid on white) or .webp. The file appears whole or not at
    /// all.
    void save(const std::filesystem::path& path, Output output = Output::COLOR) const;

private:
    Size size_;
    std::array<Image, enum_count<Output>> images_;
};

} // namespace burnish
