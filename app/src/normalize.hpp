#pragma once

#include <burnish/app/picture.hpp>

namespace burnish {

/// Scales and moves a parentless node, so that over all frames it fills the cube from -0.5 to 0.5 along its
/// longest side. The lengths of its lights, cameras and volumes are scaled too, so that it looks as it did.
///
/// `model` is the node, if it is a model whose materials may be edited. With null they are copied first.
void normalize_subject(Node& root, Model* model, const PictureOptions& options);

} // namespace burnish
