#pragma once
/// The one pass that turns every structural fault into a `LoadError` that names the element.

#include "budget.hpp"
#include "check/document.hpp"
#include "check/element.hpp"

namespace burnish::gltf {

/// The document points into the JSON, which must outlive it.
Document check(const Element& root, LoadBudget& budget);

// The stages of `check`, in the order in which they run. Each may rely on those before it.

void check_storage(const Element& root, Document& document);
void check_materials(const Element& root, Document& document);
void check_meshes(const Element& root, Document& document, LoadBudget& budget);
void check_cameras_and_lights(const Element& root, Document& document);
void check_nodes(const Element& root, Document& document, LoadBudget& budget);
void check_animations(const Element& root, Document& document);

/// The accessor that `reference` names, whose elements must have `min_width` to `max_width` components.
Index accessor_of_width(const Element& reference, const Document& document, std::size_t min_width,
                        std::size_t max_width);

/// The names of the material variants.
std::vector<std::string> check_variants(const Element& root);

} // namespace burnish::gltf
