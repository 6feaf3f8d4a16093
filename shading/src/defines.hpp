#pragma once

#include <burnish/shaders/assemble.hpp>
#include <burnish/shading/shader_key.hpp>

#include <string>
#include <string_view>

namespace burnish {

/// The constants that C++ and GLSL share, with the switches of a pass.
shaders::Defines pass_defines(const PassKey& pass);

/// Such as MAP_NORMAL, for "map" and "normal".
std::string macro_name(std::string_view prefix, std::string_view name);

void define_if(shaders::Defines& defines, bool condition, const char* name);

} // namespace burnish
