#pragma once

#include <cstddef>
#include <span>

namespace burnish::detail {

/// Fills `to` from a GPU's memory, on CUDA's default stream. Throws `DeviceError`.
void copy_from_cuda(int device, const void* from, std::span<std::byte> to);

} // namespace burnish::detail
