/// A state as one JSON file, with its material, maps, effects and overrides. docs/effects.md has the format.
#pragma once

#include <burnish/core/render_state.hpp>

#include <filesystem>
#include <span>

namespace burnish {

/// The file appears whole or not at all. An attribute of your own class throws `std::invalid_argument`.
void save_material(const std::filesystem::path& path, const RenderState& state);

/// Throws `LoadError`. The file may hold GLSL, which will run: trust it as you would a script.
RenderState load_material(const std::filesystem::path& path);
RenderState load_material(std::span<const std::byte> file);

} // namespace burnish
