#pragma once

#include <array>

namespace burnish::viewer {

struct Switches {
    bool grid = false;
    bool axes = false;
    bool edges = false;
    bool ground = false;
    bool z_up = false;
    bool refines = true;
};

struct Switch {
    bool Switches::* value;
    const char* label;
    const char* key; ///< As `Input` names it.
    const char* help;
    bool changes_picture; ///< False for what is only laid over the picture.
};

/// The panel, the keys and the help all read this table.
inline constexpr std::array switch_table{
    Switch{&Switches::grid, "grid", "g", "a grid under the model", false},
    Switch{&Switches::axes, "axes", "a", "the directions of the axes", false},
    Switch{&Switches::edges, "edges", "e", "the edges of meshes", true},
    Switch{&Switches::ground, "ground", "c", "the ground's contact shadow", true},
    Switch{&Switches::z_up, "Z up", "u", "Z as the up axis", true},
    Switch{&Switches::refines, "refine", "r", "path tracing at rest", true},
};

} // namespace burnish::viewer
