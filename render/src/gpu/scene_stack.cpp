#include "gpu/scene_stack.hpp"

#include <burnish/shading/detail/uniforms.hpp>

namespace burnish {

bool SceneStack::resize(Gl& gl, std::size_t stride, int size) {
    const std::size_t bytes = stride * size * sizeof(detail::Row);
    const bool fits = texture_ && bytes <= rows_.bytes();
    if (!fits) {
        texture_ = {};
        views_ =
            StorageBuffer(gl, sizeof(detail::ViewUniforms) * detail::max_views, gl.profile.maps_buffers());
        rows_ = StorageBuffer(gl, bytes, gl.profile.maps_buffers());
        texture_ = make_buffer_texture(gl, rows_);
    }
    size_ = size;
    return std::cmp_equal(std::exchange(stride_, static_cast<int>(stride)), stride) && fits;
}

void SceneStack::assign(Gl& gl, std::span<const AlikeScene> scenes) {
    resize(gl, scenes.front().scene->rows.values().size(), static_cast<int>(scenes.size()));
    std::vector<detail::Row> rows;
    rows.reserve(scenes.size() * stride_);
    for (const auto& [scene, resources] : scenes) {
        rows.insert(rows.end(), scene->rows.values().begin(), scene->rows.values().end());
    }
    rows_.write(0, std::as_bytes(std::span(rows)));
}

detail::NodeRecord SceneStack::record_at(int scene, std::uint32_t row) const {
    return detail::record_in<detail::NodeRecord>(rows_.mapped<detail::Row>() +
                                                 std::ptrdiff_t{scene} * stride_ + row);
}

} // namespace burnish
