/// Intel's Open Image Denoise, which is opened at run time and so is needed only by those who ask for it.
#pragma once

#include <burnish/core/image.hpp>

#include <glm/vec4.hpp>

#include <span>

namespace burnish {

/// Throws `DeviceError`, naming the remedy, if the library is absent.
void require_oidn();

/// Filters linear HDR colour in place, on the CPU. Each span has one value for each pixel, of which xyz are
/// used and w is left alone. The result does not depend on the number of threads. Throws `DeviceError`.
void denoise_with_oidn(Size size, std::span<glm::vec4> color, std::span<const glm::vec4> albedo,
                       std::span<const glm::vec4> normal);

} // namespace burnish
