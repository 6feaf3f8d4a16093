#pragma once

#include "passes/passes.hpp"

namespace burnish {

/// Compiles the programs of each pass, and uploads the environments that the passes read.
std::vector<PassPrograms> prepare_plan(Resources& resources, const ViewBatch& batch, const FramePlan& plan);

/// Prepares the plan, and runs its passes in order. The scenes must have been uploaded.
void run_plan(Resources& resources, const ViewBatch& batch, const FramePlan& plan, Targets& targets);

/// Sets the state that no pass changes, and uploads the views.
void begin_batch(const Resources& resources, std::span<const View> views);
/// The views of many worlds are on the device already.
void begin_batch(const Resources& resources, const ViewBatch& batch);

} // namespace burnish
