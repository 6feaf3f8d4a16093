#pragma once

#include <burnish/gltf/model.hpp>

#include <span>

namespace burnish::gltf {

/// The index of the wanted item in `names`. Digits that match no name count as an index, since a command line
/// gives only text. Throws `NotFoundError`, listing the choices.
std::size_t choose(std::string_view noun, const NameOrIndex& wanted, std::span<const std::string> names);

} // namespace burnish::gltf
