#pragma once

#include "passes/drawing.hpp"

namespace burnish {

/// Where an output is left once its pass has run.
Attachment attachment_of(Output output);

/// Draws those of `outputs` that are labels, with one sample in each pixel, since none of a multisampled
/// target's lies at the centre. All that fit the device's attachments are one pass.
void draw_aovs(Resources& resources, const ViewBatch& batch, Targets& targets,
               std::span<const Output> outputs, RasterState state = RasterState::AOVS);

/// Compiles what `draw_aovs` needs.
void prepare_aovs(Resources& resources, const ViewBatch& batch, std::span<const Output> outputs);

} // namespace burnish
