/// Filling and copying the first layers of a colour target, by OpenGL's own calls or in compute, as the
/// profile says.
#pragma once

#include "gpu/resources.hpp"

namespace burnish {

/// Every 32 bits of each texel get this value. In compute it takes image unit 7.
void fill_layers(Resources& resources, Targets& targets, Resource target, int layers, std::uint32_t bits);

/// `destination` is an offset if a pack buffer is bound.
void read_layers(const Gl& gl, Targets& targets, Output output, int layers, void* destination);
void write_layers(const Gl& gl, Targets& targets, Output output, int layers, const void* source);

/// Copies the layers into a buffer from that byte offset on, without waiting for the device.
void pack_layers(Resources& resources, Targets& targets, Output output, int layers, const GlBuffer& buffer,
                 std::size_t offset);

/// Compiles the kernels of `fill_layers` and `pack_layers`.
void prepare_copies(Resources& resources);

} // namespace burnish
