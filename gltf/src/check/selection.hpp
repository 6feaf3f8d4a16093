#pragma once

#include "budget.hpp"
#include "check/document.hpp"

#include <set>

namespace burnish::gltf {

/// What one scene of a document needs. Nothing else is decoded.
struct Selection {
    /// Parents first: the trees that hold the scene's nodes and their joints.
    std::vector<Index> nodes;
    /// Whether each node is in the scene. The other listed nodes only position joints.
    std::vector<bool> is_drawn;
    std::set<Index> meshes;
    std::set<Index> textures;
    std::string extras; ///< The scene's.
};

/// A file without scenes shows all of its nodes, and one without nodes is given one for each mesh.
/// Charges the budget for all that the selection's geometry and animations will take.
Selection select(Document& document, const std::optional<NameOrIndex>& scene, LoadBudget& budget);

} // namespace burnish::gltf
