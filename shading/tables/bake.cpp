// Runs during the build, and writes the two files that baked_tables.cpp embeds.
#include "tables.hpp"

#include <burnish/core/detail/files.hpp>
#include <burnish/core/environment.hpp>

#include <bit>
#include <iostream>

int main(int argc, char** argv) try {
    using namespace burnish::detail;
    if (argc != 3) {
        throw std::invalid_argument("usage: burnish_bake_tables BRDF_TABLE STUDIO");
    }
    const std::vector<HalfTexel> table = integrate_brdf_table();
    write_file(argv[1], std::as_bytes(std::span(table)));

    FilteredEnvironment studio = filter_environment(burnish::studio_image()->get_pixels());
    if (studio.suns.diffuse != glm::mat3(0)) {
        throw std::logic_error("the studio has a sun, which its file cannot hold");
    }
    studio.texels.insert(studio.texels.begin(),
                         {static_cast<HalfTexel>(studio.size), std::bit_cast<std::uint32_t>(studio.gain)});
    write_file(argv[2], std::as_bytes(std::span(studio.texels)));
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
