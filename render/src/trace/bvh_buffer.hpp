#pragma once

#include "scene/flat_scene.hpp"
#include "trace/bvh_rows.hpp"
#include "trace/wavefront.hpp"

#include <map>

namespace burnish {

/// The one buffer that compute shaders traverse. All of a renderer's scenes share its meshes. After those lie
/// the upper levels of the scene that was traced last.
class BvhBuffer {
public:
    /// Uploads the meshes that are missing, and leaves so many rows after all meshes to the new owner.
    void acquire(Gl& gl, Version owner, std::span<const std::shared_ptr<MeshBvh>> meshes,
                 std::size_t tail_rows);
    Version owner() const { return owner_; }

    std::size_t place_of(const std::shared_ptr<MeshBvh>& mesh) const { return places_.at(mesh); }
    std::size_t tail() const { return mesh_rows_; }
    const StorageBuffer& rows() const { return rows_; }

    /// Frees the buffer if under a quarter of it is in use. The next `acquire` uploads the live meshes again.
    void free_if_mostly_dead();

private:
    void allocate(Gl& gl, std::size_t rows);

    StorageBuffer rows_;
    std::map<std::weak_ptr<MeshBvh>, std::size_t, std::owner_less<>> places_; ///< The first row of each mesh.
    std::size_t mesh_rows_ = 0;
    std::size_t tail_rows_ = 0; ///< The largest upper level that any scene has needed.
    Version owner_ = 0;
};

} // namespace burnish
