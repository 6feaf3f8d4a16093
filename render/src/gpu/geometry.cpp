#include "gpu/geometry.hpp"

#include <burnish/shading/detail/rows.hpp>

namespace burnish {
namespace {

namespace attribute = detail::attribute;

/// The number of 32-bit components in the vertex attribute at this location.
int components_of(int location) {
    if (location == attribute::position || location == attribute::normal) {
        return 3;
    }
    return location == attribute::tangent || location == attribute::color ? 4 : 2;
}

bool fits(const GlBuffer& buffer, std::size_t bytes) {
    return buffer.bytes() >= bytes && buffer.bytes() <= 2 * bytes;
}

template <class T> void add_array(ArraySet& set, const SharedArray<T>& array) {
    if (array) {
        set.arrays.push_back({array.identity(), std::as_bytes(array.span())});
        set.strides.push_back(sizeof(T));
        set.count = static_cast<std::uint32_t>(array.size());
    }
}

/// The deformation table is indexed by gl_VertexID, which counts from the start of the page.
ArraySet vertices_of(const MeshData& mesh) {
    ArraySet set;
    set.needs_own_page = !mesh.joint_sets.empty() || !mesh.morph_targets.empty();
    add_array(set, mesh.positions);
    add_array(set, mesh.normals);
    add_array(set, mesh.tangents);
    add_array(set, mesh.colors);
    for (const UvSet& uvs : mesh.uvs) {
        add_array(set, uvs.coordinates);
    }
    return set;
}

/// The page section that each vertex attribute reads. Sections are numbered in the order of `vertices_of`.
decltype(MeshBinding::sections) sections_of(const MeshData& mesh, const SurfaceKey& key) {
    decltype(MeshBinding::sections) sections;
    sections.fill(MeshBinding::no_section);
    std::int16_t next = 0;
    const auto add = [&](int location, bool is_present, bool is_read) {
        sections.at(location) = is_read ? next : MeshBinding::no_section;
        next += is_present ? 1 : 0;
    };
    add(attribute::position, true, true);
    add(attribute::normal, static_cast<bool>(mesh.normals), key.vertex.normals);
    add(attribute::tangent, static_cast<bool>(mesh.tangents), key.vertex.tangents);
    add(attribute::color, static_cast<bool>(mesh.colors), key.vertex.colors);
    add(attribute::uv_aov, false, key.vertex.first_uvs);
    int location = attribute::first_uv;
    for (const std::uint8_t set : detail::uv_sets_of(key)) {
        sections.at(location++) = static_cast<std::int16_t>(next + set);
    }
    return sections;
}

} // namespace

Geometry::Geometry(Gl& gl)
    : gl_(gl), vertex_array_(make_vertex_array(gl)), no_arrays_(make_vertex_array(gl)), pool_(gl) {
    const GLuint name = vertex_array_.name();
    gl.VertexArrayAttribIFormat(name, attribute::instance, components_of(attribute::instance), GL_INT, 0);
    gl.VertexArrayBindingDivisor(name, attribute::instance, 1);
    gl.EnableVertexArrayAttrib(name, attribute::instance);
    for (int location = attribute::position; location < attribute::count; ++location) {
        gl.VertexArrayAttribFormat(name, location, components_of(location), GL_FLOAT, GL_FALSE, 0);
    }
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

std::vector<MeshBinding> Geometry::upload(std::span<const Request> requests) {
    std::vector<ArraySet> sets;
    for (const auto& [mesh, key] : requests) {
        if (mesh->element_count() > 0) {
            sets.push_back(vertices_of(*mesh));
        }
        if (!mesh->indices.empty()) {
            add_array(sets.emplace_back(), mesh->indices);
        }
    }
    const std::vector<const BufferPool::Range*> ranges = pool_.upload(sets);
    auto range = ranges.begin();
    std::vector<MeshBinding> bindings;
    for (const auto& [mesh, key] : requests) {
        MeshBinding& binding = bindings.emplace_back();
        binding.vertices = mesh->element_count() > 0 ? *range++ : nullptr;
        binding.indices = mesh->indices.empty() ? nullptr : *range++;
        binding.sections = sections_of(*mesh, key);
        if (key.vertex.skinned || key.vertex.morphed_arrays > 0) {
            binding.deformation = deformation_for(mesh);
        }
    }
    return bindings;
}

void Geometry::bind(const MeshBinding& mesh, GLuint instances) {
    const GLuint name = vertex_array_.name();
    const BufferPool::Page& page = *mesh.vertices->page;
    gl_.BindVertexArray(name);
    gl_.VertexArrayVertexBuffer(name, attribute::instance, instances, 0,
                                4 * components_of(attribute::instance));
    for (int location = attribute::position; location < attribute::count; ++location) {
        const int section = mesh.sections[location];
        const bool is_read = section != MeshBinding::no_section;
        if (is_read) {
            gl_.VertexArrayVertexBuffer(name, location, page.buffer.name(),
                                        static_cast<GLintptr>(page.offset_of(section)),
                                        page.strides[section]);
        } else if (enabled_[location]) {
            gl_.VertexArrayVertexBuffer(name, location, 0, 0, 0); // A buffer that stays bound is not freed.
        }
        if (std::exchange(enabled_[location], is_read) != is_read) {
            (is_read ? gl_.EnableVertexArrayAttrib : gl_.DisableVertexArrayAttrib)(name, location);
        }
    }
    gl_.VertexArrayElementBuffer(name, mesh.indices ? mesh.indices->page->buffer.name() : 0);
    if (mesh.deformation != 0) {
        gl_.BindTextureUnit(detail::unit::deformation, mesh.deformation);
    }
}

void Geometry::retire_dead(bool thoroughly) {
    pool_.retire_dead(thoroughly);
    deformations_.retire_dead();
}

void Geometry::free_pooled() {
    pool_.free_retired();
    deformations_.free_pooled();
}

} // namespace burnish
