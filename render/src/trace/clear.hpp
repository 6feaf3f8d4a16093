#pragma once

#include "gpu/resources.hpp"

#include <cstring>

namespace burnish {

/// Sets the first bytes of a wave's buffer to 0, where that is quickest. They are whole rows.
inline void clear(Resources& resources, const StorageBuffer& buffer, std::size_t bytes) {
    const Gl& gl = resources.gl;
    if (auto* mapped = buffer.mapped<std::byte>()) {
        gl.Finish();
        std::memset(mapped, 0, bytes);
        return;
    }
    const auto rows = static_cast<GLuint>(bytes / sizeof(detail::Row));
    buffer.bind(detail::storage::cleared);
    gl.UseProgram(resources.programs.get(detail::KernelKey{detail::Kernel::CLEAR}));
    gl.Uniform1ui(0, rows);
    gl.DispatchCompute(std::min<GLuint>(rows / detail::queue_group_size + 1, 16384), 1, 1);
    finish_writes(gl);
}

} // namespace burnish
