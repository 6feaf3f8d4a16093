#pragma once

#include "scene/overrides.hpp"

#include <burnish/core/node.hpp>

namespace burnish {

/// The only part of a renderer that reads a scene. It keeps one flat scene up to date, and reads again only
/// the nodes, materials, meshes and textures that were edited.
class Extractor {
public:
    /// `max_rows` is the length of the device's longest table.
    explicit Extractor(std::size_t max_rows);
    Extractor(const Extractor&) = delete;
    Extractor& operator=(const Extractor&) = delete;
    ~Extractor();

    /// The root must always be the same. If `casters` is not null, only that subtree casts shadows.
    void update(const Node& root, const Node* casters, const Overrides& overrides = {});
    /// Updates as above, and then moves the flat scene's origin to the part of the scene that is nearest the
    /// eye.
    void update(const Node& root, const Node* casters, const glm::dvec3& eye);

    const FlatScene& flat() const { return flat_; }
    /// The rows, writable so that `GpuScene` can take their list of changes. Nothing else may take it.
    TrackedArray<detail::Row>& rows() { return flat_.rows; }

private:
    class Tables;

    std::size_t max_rows_;
    FlatScene flat_;
    std::unique_ptr<Tables> tables_; ///< Null until an update has finished.
};

} // namespace burnish
