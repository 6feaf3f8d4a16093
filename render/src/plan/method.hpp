/// The choice between forward drawing, the visibility buffer and camera rays. It goes by what a view holds,
/// and never by the other views of its batch.
#pragma once

#include "plan/device_profile.hpp"
#include "plan/view_batch.hpp"

namespace burnish {

/// What lies in a view's frustum.
struct ViewContents {
    std::uint64_t triangles = 0;
    std::uint64_t distinct_triangles = 0; ///< Each primitive counts once.
    std::size_t maps = 0;                 ///< The most that one surface has.
    bool is_deferrable = true;
    bool may_clip = false;
    bool has_pixel_sizes = false; ///< Points, lines and effects, whose widths may be in pixels.
    bool is_posed = false;
    bool was_updated = false; ///< Whether any mesh's arrays have been updated, which would rebuild its BVH.
};

/// Chooses for the views of one call.
class MethodChooser {
public:
    struct Choice {
        ViewMethod method;
        bool supersampled = false;
        std::uint64_t triangles = 0;
    };

    MethodChooser(Size size, const RenderOptions& options, const DeviceProfile& profile)
        : size_(size), options_(options), profile_(profile) {}

    /// Throws `std::invalid_argument` if the method that the options name cannot draw the scene.
    Choice choose(const FlatScene& scene, const View& view);
    /// As `choose`, for a distorted, fisheye or equirectangular lens, which always needs camera rays.
    Choice choose_for_lens(const FlatScene& scene) const;
    /// Every choice that `choose` could return for some view of the scene, so that `prepare` can compile
    /// them.
    std::vector<Choice> possible_choices(const FlatScene& scene);

private:
    bool may_supersample() const;
    bool may_prefer_rays(const FlatScene& scene) const;
    bool may_use_visibility_buffer(const FlatScene& scene) const;
    Choice deferred(Visibility visibility, const ViewContents& contents) const;
    ViewContents survey(const FlatScene& scene, const View& view);

    Size size_;
    const RenderOptions& options_;
    const DeviceProfile& profile_;
    std::vector<std::uint32_t> counts_; ///< For each primitive. A member, to keep its memory.
};

} // namespace burnish
