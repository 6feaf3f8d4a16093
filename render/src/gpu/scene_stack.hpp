#pragma once

#include "plan/view_batch.hpp"
#include "trace/wavefront.hpp"

namespace burnish {

/// The rows of scenes that are alike, one after another in one table, so that one dispatch serves them all.
class SceneStack {
public:
    /// Makes room for so many scenes of `stride` rows. Returns whether the old rows are still there.
    bool resize(Gl& gl, std::size_t stride, int size);
    void assign(Gl& gl, std::span<const AlikeScene> scenes);

    int size() const { return size_; }
    int stride() const { return stride_; }
    const StorageBuffer& rows() const { return rows_; }
    GLuint texture() const { return texture_.name(); }
    /// For many worlds, whose views are made on the device.
    const StorageBuffer& views() const { return views_; }

    /// Reads a node's record from the mapped buffer, so it works only with the CPU profile.
    detail::NodeRecord record_at(int scene, std::uint32_t row) const;

private:
    StorageBuffer rows_;
    GlObject texture_;
    StorageBuffer views_;
    int stride_ = 0;
    int size_ = 0;
};

} // namespace burnish
