#pragma once

#include "scene/depth_sorter.hpp"
#include "scene/flat_scene.hpp"
#include "scene/view.hpp"

#include <map>

namespace burnish {

/// A scene's instances in the order in which they are drawn: by program, then by draw group, then front to
/// back. The order depends on the scene and the view alone, never on earlier frames, so surfaces that tie in
/// depth always come out the same way.
class DrawOrder {
public:
    /// The instances of one primitive and one handedness.
    struct Run {
        Slot primitive;
        bool mirrored;
        std::uint32_t begin = 0;
        std::uint32_t end = 0;
    };
    /// The order for one direction of view. Blended instances are not in it.
    struct Sorted {
        std::vector<Slot> instances; ///< Each run has the same range here for every direction.
        std::vector<Run> runs;       ///< Sorted within each section.
    };

    /// Sorts again if the scene has changed. It must come before the calls below.
    void update(const FlatScene& scene);

    /// Front to back along the nearest of 26 directions, and not the view's own, so that a camera which moves
    /// through a still scene seldom has it sorted or uploaded again.
    const Sorted& sorted_for(const FlatScene& scene, const View& view);
    /// Where each section ends: the runs that share a multi-draw, and so may be sorted among themselves.
    std::span<const std::uint32_t> section_ends() const { return section_ends_; }
    /// The blended instances in a view's frustum, back to front. That orders what depth peeling does not.
    std::vector<Slot> blended_for(const FlatScene& scene, const View& view);

private:
    void regroup(const FlatScene& scene);
    void sort_runs(const FlatScene& scene);

    Version grouping_version_ = 0;
    Version instances_version_ = 0;
    std::vector<Run> runs_;
    std::vector<std::uint32_t> section_ends_;
    std::vector<Slot> unblended_; ///< Run by run, and within a run in the order of a walk.
    std::vector<Slot> blended_;
    std::map<int, Sorted> by_direction_;
    DepthSorter sorter_;
};

} // namespace burnish
