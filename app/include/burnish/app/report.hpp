#pragma once
/// What `burnish info` and `burnish doctor` print.

#include <burnish/gltf/model.hpp>

#include <string>
#include <string_view>

namespace burnish {

/// Such as "0.1.0".
std::string_view version();

/// Counts, bounds, materials, textures, cameras, lights, animations, variants, extensions and warnings.
/// docs/command-line.md describes the JSON.
std::string describe(const Model& model);
std::string describe_as_json(const Model& model);

/// The text with a space for each control character, so that a name from a file can neither break a line nor
/// act on a terminal.
std::string printable(std::string text);

struct Diagnosis {
    std::string text;
    bool can_render = false;
};

/// Draws a test frame on each device. Where that fails, the text gives the cause and the remedy.
Diagnosis diagnose();

} // namespace burnish
