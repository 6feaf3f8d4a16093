#pragma once
/// Other formats are translated into glTF in memory, and then take the loader's usual steps.

#include "import/format.hpp"
#include "read/container.hpp"
#include "read/resources.hpp"

#include <glm/mat3x3.hpp>

namespace burnish::gltf {

struct ImportSource {
    Blob file;
    ImportFormat format;
    std::filesystem::path name; ///< Empty for a model that is given as bytes.
    bool keeps_axes = false;    ///< Leaves out the file's own up axis, for a caller who gives one.
};

Container import_model(const ImportSource& source, Resources& resources, LoadBudget& budget,
                       Warnings& warnings);

/// The rotation that takes +Z to +Y.
inline glm::mat3 z_up_to_y_up() { return {1, 0, 0, 0, 0, -1, 0, 1, 0}; }

} // namespace burnish::gltf
