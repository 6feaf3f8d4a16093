/// The GLSL files of shaders/, which are built into the library.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>

namespace burnish::shaders {

struct File {
    std::string_view name;
    std::string_view text;
};
std::span<const File> all_files();

/// From a macro's name to its body, which may be empty.
using Defines = std::map<std::string, std::string, std::less<>>;

/// A complete shader: the version, the defines, then the file (such as "mesh/mesh.frag") with each
/// `#include` expanded once, or for a .inc file each time. `#ifdef`, `#ifndef`, `#else` and `#endif` are
/// resolved against `defines`, so the text holds only what is in use. Those are the only conditionals that
/// the files may contain.
std::string assemble(std::string_view file, const Defines& defines);

} // namespace burnish::shaders
