#pragma once

#include <burnish/shaders/assemble.hpp>
#include <burnish/shading/detail/trace_shaders.hpp>

#include <string>
#include <string_view>

namespace burnish {

/// The constants that C++ and GLSL share, with the switches of a pass.
shaders::Defines pass_defines(const PassKey& pass);

/// The further constants and switches of the path tracer.
shaders::Defines trace_defines(const detail::TraceFeatures& features);

/// Such as MAP_NORMAL, for "map" and "normal".
std::string macro_name(std::string_view prefix, std::string_view name);

void define_if(shaders::Defines& defines, bool condition, const char* name);

} // namespace burnish
