#pragma once

#include "gpu/buffer_pool.hpp"
#include "gpu/source_cache.hpp"

#include <burnish/shading/detail/uniforms.hpp>

#include <array>

namespace burnish {

/// Where one mesh lies on the GPU, and what one key reads of it.
struct MeshBinding {
    static constexpr std::int16_t no_section = -1;

    const BufferPool::Range* vertices = nullptr; ///< Null if it draws nothing.
    const BufferPool::Range* indices = nullptr;
    GLuint deformation = 0;
    std::array<std::int16_t, detail::attribute::count>
        sections{}; ///< Each attribute's section in the vertex page.
};

/// Meshes on the GPU. Those that share all their vertex arrays, or their indices, share that upload.
class Geometry {
public:
    struct Request {
        const std::shared_ptr<const MeshData>& mesh;
        const SurfaceKey& key;
    };

    explicit Geometry(Gl& gl);

    /// Uploads what is missing.
    std::vector<MeshBinding> upload(std::span<const Request> requests);
    /// Changes when a mesh has moved within its buffer.
    Version version() const { return pool_.version(); }

    /// Sets the vertex arrays for the next draw call.
    void bind(const MeshBinding& mesh, GLuint instances);
    /// For a shader that reads no vertex array.
    void bind_nothing() const { gl_.BindVertexArray(no_arrays_.name()); }

    void retire_dead(bool thoroughly);
    void free_pooled();

private:
    struct Table {
        GlBuffer buffer;
        GlObject texture;
    };

    GLuint deformation_for(const std::shared_ptr<const MeshData>& mesh);

    Gl& gl_;
    GlObject vertex_array_;
    GlObject no_arrays_;
    std::array<bool, detail::attribute::count> enabled_{};
    BufferPool pool_;
    SourceCache<Table> deformations_;
};

} // namespace burnish
