#include "plan/device_profile.hpp"

#include <burnish/core/detail/require.hpp>
#include <burnish/shading/detail/uniforms.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace burnish {
namespace {

constexpr DeviceProfile cpu_profile{
    // A batch's render targets then fit the CPU's cache.
    .max_batch_pixels = 1U << 18U,
    // llvmpipe sets triangles up on the caller's thread, and its own threads stand idle until a flush.
    .flush_interval = 16384,
    // With MSAA, llvmpipe shades every block of a triangle, hidden or not, and sets triangles up slowly.
    .supersamples = true,
    // A loop in C++ skips the pixels whose samples are alike, and is several times as quick as a shader.
    .resolves_on_read_back = true,
    .resolves_in_compute = false,
    .stages_read_back = false,
    // 32-bit float targets cost llvmpipe nothing extra, whereas converting to half floats is slow.
    .half_float_targets = false,
    // A second mip level is a large part of a textured pixel's cost, and gains no fidelity.
    .trilinear = false,
    // Embree is five times as quick as traversal in llvmpipe, whose buffers it can read where they lie.
    .traces_with_embree = true,
    // Each step wakes the threads twice, which in a smaller wave costs more than its cache misses save.
    .max_wave_paths = 1U << 18U,
    .caches_radiance = true,
    // llvmpipe shades a whole 4x4 block for each triangle, so a C++ rasteriser finds the visible triangles
    // more quickly.
    .has_visibility_buffer = true,
    .max_band_pixels = 1U << 19U,
    .copies_in_compute = false,
};

constexpr DeviceProfile gpu_profile{
    .max_batch_pixels = 1U << 21U,
    .flush_interval = 0,
    .supersamples = false,
    .resolves_on_read_back = false,
    // On a data centre's GPU only a few of the cores run fragment shaders, and all run compute shaders.
    .resolves_in_compute = true,
    .stages_read_back = true,
    .half_float_targets = true,
    .trilinear = true,
    .traces_with_embree = false,
    // Enough to fill a GPU even after most paths have ended.
    .max_wave_paths = 1U << 20U,
    // A GPU's time depends more on the number of wavefront steps than on their size, and training the cache
    // adds steps.
    .caches_radiance = false,
    .has_visibility_buffer = false,
    // The CPU waits once for each band.
    .max_band_pixels = 1U << 21U,
    // On a data centre's GPU, OpenGL's own clears and copies of a texture are twenty times as slow.
    .copies_in_compute = true,
};

/// NVIDIA's compute accelerators have a few raster units for over a hundred multiprocessors. On any other GPU
/// it is the other way round.
bool is_compute_accelerator(std::string_view renderer) {
    constexpr std::array models{" A100", " A800",  " A30/", " H100", " H200", " H800",  " H20/",
                                " H20-", " GH200", " B100", " B200", " B300", " GB200", " GB300"};
    return renderer.starts_with("NVIDIA") && std::ranges::any_of(models, [&](const char* model) {
               return renderer.find(model) != std::string::npos;
           });
}

} // namespace

DeviceProfile make_profile(const DriverFacts& driver, std::string_view forced) {
    detail::require(forced.empty() || forced == "cpu" || forced == "gpu",
                    fmt::format("BURNISH_PROFILE must be cpu or gpu, not '{}'", forced));
    DeviceProfile profile =
        (forced.empty() ? driver.is_llvmpipe : forced == "cpu") ? cpu_profile : gpu_profile;
    profile.prefers_rays = !profile.traces_with_embree && is_compute_accelerator(driver.renderer);
    if (driver.is_external) {
        profile.has_visibility_buffer = profile.copies_in_compute = profile.prefers_rays = false;
        profile.supersamples = false;        // The application's depth has the size of the picture.
        profile.resolves_in_compute = false; // Image units are not put back, and only rays need them.
    }
    profile.max_batch_views = driver.draws_layers ? detail::max_views : 1;
    // Anisotropic filtering makes a textured pixel about ten times as expensive on llvmpipe.
    profile.max_anisotropy = driver.is_anisotropic && !driver.is_llvmpipe ? 8 : 1;
    // llvmpipe's time for a tessellated draw grows with the square of the triangles that it makes.
    profile.max_tessellated_triangles = driver.is_llvmpipe ? 4096 : 0;
    profile.defers_rasterization = driver.is_llvmpipe;
    // The llvmpipe of Mesa 20 states a limit of 65,536 texels, and reads as many as that of Mesa 22.
    const bool understates_limit = driver.is_llvmpipe && driver.version.find("Mesa 20.") != std::string::npos;
    profile.min_buffer_texels = understates_limit ? std::size_t{1} << 27U : 0;
    profile.shares_with_cuda = !driver.is_llvmpipe;
    // At the first glClearTexImage of a depth texture, Mesa zeroes and fills a static table of functions with
    // no lock (texstore_depth_stencil). A second thread that gets there meanwhile may call a null pointer.
    profile.locks_first_depth_clear = driver.version.find("Mesa") != std::string::npos;
    return profile;
}

} // namespace burnish
