#include <burnish/core/detail/require.hpp>
#include <burnish/core/surface_attribs.hpp>

#include <fmt/format.h>

namespace burnish {

TexGenAttrib::TexGenAttrib(const TexGen& settings) : settings_(settings) {
    detail::require_positive("density", settings.density);
    detail::require_positive("radius", settings.radius);
    detail::require_within("sharpness", settings.sharpness, 1, 128);
}

std::string TexGenAttrib::output() const {
    return fmt::format("TexGenAttrib('{}', density={}, sharpness={}, space='{}', axis='{}', radius={})",
                       to_string(settings_.mode), settings_.density, settings_.sharpness,
                       to_string(settings_.space), to_string(settings_.axis), settings_.radius);
}

TessellationAttrib::TessellationAttrib(const Tessellation& settings) : settings_(settings) {
    detail::require_within("level", static_cast<float>(settings.level), 1, 64);
    detail::require_within("edge_length", settings.edge_length, 0);
}

std::string TessellationAttrib::output() const {
    return fmt::format("TessellationAttrib({}, edge_length={})", settings_.level, settings_.edge_length);
}

ShellAttrib::ShellAttrib(RenderState state) : state_(std::move(state)) {
    detail::require(!state_.get_attrib<ShellAttrib>(), "a shell cannot have a shell");
}

RenderModeAttrib::RenderModeAttrib(const RenderMode& settings) : settings_(settings) {
    constexpr float max_pixels = 65536;
    detail::require_within("point_size", detail::require_positive("point_size", settings.point_size), 0,
                           max_pixels);
    detail::require_within("line_width", detail::require_positive("line_width", settings.line_width), 0,
                           max_pixels);
    detail::require_within("edges", settings.edges.value_or(0), 0, 180);
    detail::require_within("edge_color", settings.edge_color, 0, 1);
}

std::string RenderModeAttrib::output() const {
    const auto& [point_size, line_width, edges, color] = settings_;
    const std::string of_edges = edges ? fmt::format(", edges={}, edge_color=({}, {}, {}, {})",
                                                     *edges == 0 ? "'all'" : fmt::to_string(*edges), color.r,
                                                     color.g, color.b, color.a)
                                       : "";
    return fmt::format("RenderModeAttrib(point_size={}, line_width={}{})", point_size, line_width, of_edges);
}

} // namespace burnish
