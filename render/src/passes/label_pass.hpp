#pragma once

#include "passes/drawing.hpp"

namespace burnish {

/// Where an output is left once its pass has run.
Attachment attachment_of(Output output);

/// Draws those of `outputs` that are labels, with one sample in each pixel, since none of a multisampled
/// target's lies at the centre. All that fit the device's attachments are one pass.
void draw_labels(Resources& resources, const ViewBatch& batch, Targets& targets,
                 std::span<const Output> outputs, Style style = Style::LABELS);

/// Compiles what `draw_labels` needs.
void prepare_labels(Resources& resources, const ViewBatch& batch, std::span<const Output> outputs);

} // namespace burnish
