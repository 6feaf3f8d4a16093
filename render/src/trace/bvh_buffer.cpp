#include "trace/bvh_buffer.hpp"

#include <burnish/core/errors.hpp>

#include <fmt/format.h>

#include <set>

namespace burnish {

// New meshes go after the old ones, until the buffer is full. Then all that are alive are laid out anew.
void BvhBuffer::acquire(Gl& gl, Version owner, std::span<const std::shared_ptr<MeshBvh>> meshes,
                        std::size_t tail_rows) {
    owner_ = 0;
    std::set<std::shared_ptr<MeshBvh>> missing;
    std::size_t added = tail_rows;
    for (const std::shared_ptr<MeshBvh>& mesh : meshes) {
        added += !places_.contains(mesh) && missing.insert(mesh).second ? mesh->rows.size() : 0;
    }
    if (!rows_ || (mesh_rows_ + added) * sizeof(detail::Row) > rows_.bytes()) {
        for (const auto& [known, place] : std::exchange(places_, {})) {
            if (const std::shared_ptr<MeshBvh> mesh = known.lock()) {
                missing.insert(mesh);
                added += mesh->rows.size();
            }
        }
        allocate(gl, added);
    }
    for (const std::shared_ptr<MeshBvh>& mesh : missing) {
        rows_.write(mesh_rows_ * sizeof(detail::Row), std::as_bytes(std::span(mesh->rows)));
        places_[mesh] = std::exchange(mesh_rows_, mesh_rows_ + mesh->rows.size());
    }
    owner_ = owner;
    tail_rows_ = std::max(tail_rows_, tail_rows);
}

void BvhBuffer::allocate(Gl& gl, std::size_t rows) {
    const std::size_t max_rows = max_storage_bytes(gl) / sizeof(detail::Row);
    if (rows > max_rows) {
        throw DeviceError(fmt::format("the BVHs need {} bytes, and this device's limit is {}",
                                      rows * sizeof(detail::Row), max_rows * sizeof(detail::Row)));
    }
    const std::size_t room = rows_ ? rows / 2 : 0;
    mesh_rows_ = 0;
    rows_ = {};
    rows_ = StorageBuffer(gl, std::min(rows + room, max_rows) * sizeof(detail::Row));
}

void BvhBuffer::free_if_mostly_dead() {
    std::erase_if(places_, [](const auto& entry) { return entry.first.expired(); });
    std::size_t used = places_.empty() ? 0 : tail_rows_;
    for (const auto& [mesh, place] : places_) {
        used += mesh.lock()->rows.size();
    }
    if (4 * used * sizeof(detail::Row) < rows_.bytes()) {
        *this = {};
    }
}

} // namespace burnish
