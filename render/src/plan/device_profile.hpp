#pragma once

#include <cstddef>
#include <string_view>

namespace burnish {

/// Every choice that differs between a software rasteriser and a GPU. They change how a picture is found, and
/// only `prefers_rays` and `caches_radiance` visibly change the picture. device_profile.cpp gives the
/// reasons.
struct DeviceProfile {
    std::size_t max_batch_pixels;
    std::size_t flush_interval; ///< Triangles between two flushes. 0 for none.
    bool supersamples;          ///< Whether a dense view gets 2x2 supersampling in place of MSAA.
    bool resolves_on_read_back; ///< Whether supersampled colour is averaged in CPU memory.
    bool resolves_in_compute;
    bool stages_read_back;      ///< Whether large frames come back through a mapped buffer, while the next is
                                ///< drawn.
    bool half_float_targets;    ///< For linear colour, where no output needs more.
    bool trilinear;             ///< Whether textures blend two mipmap levels.
    bool traces_with_embree;    ///< Otherwise a compute shader traverses the BVH.
    std::size_t max_wave_paths; ///< How many paths are traced side by side.
    bool caches_radiance;       ///< Whether a denoised picture's paths end in a radiance cache.
    bool has_visibility_buffer; ///< Whether the CPU may rasterise ids, for deferred shading.
    std::size_t max_band_pixels; ///< How many pixels' fragments are found at once.
    bool copies_in_compute;      ///< Whether shaders fill targets and pack them into buffers.
    bool prefers_rays = false;   ///< Whether camera rays are usually quicker than rasterising.

    // Workarounds and limits of the real driver, which hold whichever profile is forced.

    int max_batch_views = 1;
    int max_anisotropy = 1;
    std::size_t max_tessellated_triangles = 0; ///< The limit for one draw call, or 0 for no limit.
    bool defers_rasterization = false;         ///< Then a timer query must wait for the pass before it.
    std::size_t min_buffer_texels = 0;         ///< What a buffer texture holds, whatever the driver states.
    bool shares_with_cuda = false;
    bool locks_first_depth_clear = false; ///< Whether a new context clears a depth texture under a lock.

    /// Whether the CPU reads and writes rays and fragments in place.
    bool maps_buffers() const { return traces_with_embree || has_visibility_buffer; }
};

struct DriverFacts {
    bool is_llvmpipe = false;
    bool is_external = false; ///< Whether the context is the application's own.
    bool draws_layers = true; ///< ARB_shader_viewport_layer_array.
    bool is_anisotropic = true;
    std::string_view renderer{}; ///< GL_RENDERER.
    std::string_view version{};  ///< GL_VERSION.
};

/// `forced` is "cpu", "gpu", or empty for the driver's own kind. Throws `std::invalid_argument` for another.
DeviceProfile make_profile(const DriverFacts& driver, std::string_view forced = {});

} // namespace burnish
