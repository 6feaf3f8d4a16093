#include "gpu/geometry.hpp"

#include <burnish/shading/detail/rows.hpp>

namespace burnish {
namespace {

namespace attribute = detail::attribute;

/// Each is a 32-bit number.
int components_of(int location) {
    if (location == attribute::position || location == attribute::normal) {
        return 3;
    }
    return location == attribute::tangent || location == attribute::color ? 4 : 2;
}

bool fits(const GlBuffer& buffer, std::size_t bytes) {
    return buffer.bytes() >= bytes && buffer.bytes() <= 2 * bytes;
}

} // namespace

Geometry::Geometry(Gl& gl) : gl_(gl), vertex_array_(make_vertex_array(gl)) {
    const GLuint name = vertex_array_.name();
    gl.VertexArrayAttribIFormat(name, attribute::instance, components_of(attribute::instance), GL_INT, 0);
    gl.VertexArrayBindingDivisor(name, attribute::instance, 1);
    for (int location = attribute::position; location < attribute::count; ++location) {
        gl.VertexArrayAttribFormat(name, location, components_of(location), GL_FLOAT, GL_FALSE, 0);
    }
}

template <class T> GLuint Geometry::buffer_for(const SharedArray<T>& array) {
    if (array.empty()) {
        return 0;
    }
    const std::shared_ptr<const void> source = array.identity();
    if (const GlBuffer* known = buffers_.find(source.get())) {
        return known->name();
    }
    const std::span<const std::byte> bytes = std::as_bytes(array.span());
    std::optional<GlBuffer> pooled =
        buffers_.take_pooled([&](const GlBuffer& buffer) { return fits(buffer, bytes.size()); });
    GlBuffer buffer = pooled ? std::move(*pooled) : GlBuffer(gl_, bytes.size());
    buffer.write(0, bytes);
    return buffers_.insert(source, std::move(buffer)).name();
}

GLuint Geometry::deformation_for(const std::shared_ptr<const MeshData>& mesh) {
    if (const Table* known = deformations_.find(mesh.get())) {
        return known->texture.name();
    }
    const std::vector<detail::Row> rows = detail::deformation_rows(*mesh);
    const std::span<const std::byte> bytes = std::as_bytes(std::span(rows));
    std::optional<Table> table =
        deformations_.take_pooled([&](const Table& pooled) { return fits(pooled.buffer, bytes.size()); });
    if (!table) {
        table = Table{GlBuffer(gl_, bytes.size()), {}};
        table->texture = make_buffer_texture(gl_, table->buffer);
    }
    table->buffer.write(0, bytes);
    return deformations_.insert(mesh, std::move(*table)).texture.name();
}

MeshBinding Geometry::get(const std::shared_ptr<const MeshData>& mesh, const SurfaceKey& key) {
    MeshBinding binding{.indices = buffer_for(mesh->indices)};
    binding.arrays[attribute::position] = buffer_for(mesh->positions);
    if (key.vertex.normals) {
        binding.arrays[attribute::normal] = buffer_for(mesh->normals);
    }
    if (key.vertex.tangents) {
        binding.arrays[attribute::tangent] = buffer_for(mesh->tangents);
    }
    if (key.vertex.colors) {
        binding.arrays[attribute::color] = buffer_for(mesh->colors);
    }
    int location = attribute::first_uv;
    for (const std::uint8_t set : detail::uv_sets_of(key)) {
        binding.arrays.at(location++) = buffer_for(mesh->uvs[set].coordinates);
    }
    if (key.vertex.first_uvs) {
        binding.arrays[attribute::uv_aov] = buffer_for(mesh->uvs[0].coordinates);
    }
    if (key.vertex.skinned || key.vertex.morphed_arrays > 0) {
        binding.deformation = deformation_for(mesh);
    }
    return binding;
}

void Geometry::bind(const MeshBinding& mesh, GLuint instances) {
    const GLuint name = vertex_array_.name();
    gl_.BindVertexArray(name);
    for (int location = 0; location < attribute::count; ++location) {
        const GLuint buffer = location == attribute::instance ? instances : mesh.arrays[location];
        if (buffer == 0 && !enabled_[location]) {
            continue;
        }
        gl_.VertexArrayVertexBuffer(name, location, buffer, 0, 4 * components_of(location));
        if (std::exchange(enabled_[location], buffer != 0) != (buffer != 0)) {
            (buffer != 0 ? gl_.EnableVertexArrayAttrib : gl_.DisableVertexArrayAttrib)(name, location);
        }
    }
    gl_.VertexArrayElementBuffer(name, mesh.indices);
    if (mesh.deformation != 0) {
        gl_.BindTextureUnit(detail::unit::deformation, mesh.deformation);
    }
}

void Geometry::retire_dead() {
    buffers_.retire_dead();
    deformations_.retire_dead();
}

void Geometry::free_pooled() {
    buffers_.free_pooled();
    deformations_.free_pooled();
}

} // namespace burnish
