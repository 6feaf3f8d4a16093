#pragma once

#include <burnish/core/enum_names.hpp>
#include <burnish/core/image.hpp>

namespace burnish {

/// The pictures that a render can give. The first two are anti-aliased. The rest are labels: they describe
/// the nearest surface at each pixel's centre, at every quality, and are 0 where there is none. A blended
/// surface counts where its alpha is `label_alpha` or more. Vectors are in the world's space, and colours are
/// linear.
enum class Output : std::uint8_t {
    COLOR,    ///< sRGB with straight alpha.
    RADIANCE, ///< Nits before exposure, with premultiplied alpha.
    DEPTH,    ///< Metres along the view's axis.
    POSITION,
    NORMAL,           ///< With normal maps.
    GEOMETRIC_NORMAL, ///< The triangle's.
    ID,               ///< The drawn node's.
    LABEL,
    TRIANGLE, ///< Its index in its mesh, or -1 where there is none.
    BASE_COLOR,
    DIFFUSE,  ///< The albedo.
    SPECULAR, ///< The reflectance head on.
    EMISSION, ///< Nits.
    TANGENT_NORMAL,
    METALLIC,
    ROUGHNESS,
    OCCLUSION,
    UV,            ///< The mesh's first set, untransformed.
    DISTANCE,      ///< Metres along the pixel's ray.
    CAMERA_NORMAL, ///< `NORMAL`, in the camera node's own axes.
    FLOW, ///< Where the point lies in the snapshot's picture, less where it lies here. Pixels, with y down.
    FLOW_VISIBLE, ///< 1 if the snapshot's camera saw the point.
};
constexpr auto enum_names(Output) {
    return detail::names("color", "radiance", "depth", "position", "normal", "geometric_normal", "id",
                         "label", "triangle", "base_color", "diffuse", "specular", "emission",
                         "tangent_normal", "metallic", "roughness", "occlusion", "uv", "distance",
                         "camera_normal", "flow", "flow_visible");
}

constexpr bool is_label(Output output) { return output > Output::RADIANCE; }
constexpr bool is_flow(Output output) { return output == Output::FLOW || output == Output::FLOW_VISIBLE; }

struct OutputFormat {
    int channels;
    PixelType type;

    constexpr std::size_t bytes_per_pixel() const { return channels * bytes_per_value(type); }
};

constexpr OutputFormat format_of(Output output) {
    using enum Output;
    switch (output) {
    case COLOR: return {4, PixelType::UINT8};
    case RADIANCE: return {4, PixelType::FLOAT32};
    case ID:
    case LABEL: return {1, PixelType::UINT32};
    case TRIANGLE: return {1, PixelType::INT32};
    case FLOW_VISIBLE: return {1, PixelType::UINT8};
    case DEPTH:
    case DISTANCE:
    case METALLIC:
    case ROUGHNESS:
    case OCCLUSION: return {1, PixelType::FLOAT32};
    case FLOW:
    case UV: return {2, PixelType::FLOAT32};
    default: return {3, PixelType::FLOAT32};
    }
}

} // namespace burnish
