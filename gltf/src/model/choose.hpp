#pragma once

#include <burnish/gltf/model.hpp>

#include <span>

namespace burnish::gltf {

/// Where the wanted one is among `names`. Digits that are nobody's name count as a number, as they come
/// from a command line. Throws `NotFoundError`, listing the choices.
std::size_t choose(std::string_view noun, const NameOrIndex& wanted, std::span<const std::string> names);

} // namespace burnish::gltf
