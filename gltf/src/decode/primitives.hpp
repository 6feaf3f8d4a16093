#pragma once

#include "decode/accessors.hpp"
#include "warnings.hpp"

namespace burnish::gltf {

/// Safe to call from several threads, each with its own `warnings`. Throws `LoadError`.
std::shared_ptr<Mesh> decode_primitive(const Primitive& primitive, const Document& document,
                                       const Views& views, Accessors& accessors, Warnings& warnings);

} // namespace burnish::gltf
