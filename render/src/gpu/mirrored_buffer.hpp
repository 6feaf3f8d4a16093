/// GPU copies of tracked arrays.
#pragma once

#include "gl/objects.hpp"
#include "scene/tracked_array.hpp"

#include <burnish/shading/detail/row_structs.hpp>

namespace burnish {

/// Uploads what has changed in `array`, and returns whether `buffer` had to be replaced.
template <class T> bool synchronize(Gl& gl, TrackedArray<T>& array, GlBuffer& buffer) {
    const std::span<const T> values = array.values();
    const bool replace =
        !buffer || values.size_bytes() > buffer.bytes() || values.size_bytes() + 65536 < buffer.bytes() / 4;
    if (replace) {
        const std::size_t with_room = (values.size() + values.size() / 4) * sizeof(T);
        buffer = GlBuffer(gl, std::max(values.size_bytes(), std::min(with_room, max_table_bytes(gl))));
        buffer.write(0, std::as_bytes(values));
    }
    for (const auto& [begin, end] : array.take_changes()) {
        if (!replace) {
            buffer.write(begin * sizeof(T), std::as_bytes(values.subspan(begin, end - begin)));
        }
    }
    return replace;
}

/// Rows for shaders to read, as a buffer texture.
class RowTable {
public:
    void upload(Gl& gl, TrackedArray<detail::Row>& rows) {
        if (!texture_) {
            buffer_ = {}; // It may be past the device's limit, and the rows no longer.
        }
        if (synchronize(gl, rows, buffer_)) {
            texture_ = {};
            texture_ = make_buffer_texture(gl, buffer_);
        }
    }
    GLuint texture() const { return texture_.name(); }

private:
    GlBuffer buffer_;
    GlObject texture_;
};

} // namespace burnish
