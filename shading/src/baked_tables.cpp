// Embeds what tables/bake.cpp wrote.
#include <burnish/core/environment.hpp>
#include <burnish/shading/detail/filtered_environment.hpp>

#include <bit>

asm(R"(
    .pushsection .rodata
    .balign 8
    .hidden burnish_brdf_table, burnish_studio, burnish_studio_end
burnish_brdf_table:
    .incbin ")" BURNISH_BAKED_DIR R"(/brdf_table.bin"
burnish_studio:
    .incbin ")" BURNISH_BAKED_DIR R"(/studio.bin"
burnish_studio_end:
    .popsection
)");

// NOLINTBEGIN(modernize-avoid-c-arrays): only the assembler knows their sizes
extern "C" {
[[gnu::visibility("hidden")]] extern const burnish::detail::HalfTexel burnish_brdf_table[];
[[gnu::visibility("hidden")]] extern const burnish::detail::HalfTexel burnish_studio[]; // Size, gain, texels.
[[gnu::visibility("hidden")]] extern const burnish::detail::HalfTexel burnish_studio_end[];
}
// NOLINTEND(modernize-avoid-c-arrays)

namespace burnish::detail {

std::span<const HalfTexel> brdf_table() {
    return {burnish_brdf_table, std::size_t{brdf_table_size} * brdf_table_size};
}

FilteredEnvironment filtered(const TextureImage& environment) {
    if (&environment != studio_image().get()) {
        return filter_environment(environment.get_pixels());
    }
    return {.size = static_cast<int>(burnish_studio[0]),
            .gain = std::bit_cast<float>(static_cast<std::uint32_t>(burnish_studio[1])),
            .texels = {&burnish_studio[2], &burnish_studio_end[0]}};
}

} // namespace burnish::detail
