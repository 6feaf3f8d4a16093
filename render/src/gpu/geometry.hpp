#pragma once

#include "gl/objects.hpp"
#include "gpu/source_cache.hpp"

#include <burnish/core/mesh.hpp>
#include <burnish/shading/detail/uniforms.hpp>

#include <array>

namespace burnish {

/// What a draw call binds for one mesh under one key. The names belong to a `Geometry`.
struct MeshBinding {
    std::array<GLuint, detail::attribute::count> arrays{}; ///< 0 where the shader reads none.
    GLuint indices = 0;
    GLuint deformation = 0;
};

/// Meshes on the GPU. Each array has its own buffer, so meshes that share an array share its upload.
class Geometry {
public:
    explicit Geometry(Gl& gl);

    /// Uploads what is missing.
    MeshBinding get(const std::shared_ptr<const MeshData>& mesh, const SurfaceKey& key);

    /// Sets the vertex arrays for the next draw call.
    void bind(const MeshBinding& mesh, GLuint instances);
    /// For a shader that reads no vertex array.
    void bind_nothing() { bind({}, 0); }

    void retire_dead();
    void free_pooled();

private:
    struct Table {
        GlBuffer buffer;
        GlObject texture;
    };

    template <class T> GLuint buffer_for(const SharedArray<T>& array);
    GLuint deformation_for(const std::shared_ptr<const MeshData>& mesh);

    Gl& gl_;
    GlObject vertex_array_;
    std::array<bool, detail::attribute::count> enabled_{};
    SourceCache<GlBuffer> buffers_;
    SourceCache<Table> deformations_;
};

} // namespace burnish
