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

} // namespace burnish
