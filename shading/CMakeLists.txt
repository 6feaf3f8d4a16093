burnish_library(shading)
target_include_directories(burnish_shading SYSTEM PRIVATE ${BURNISH_XXHASH_INCLUDE_DIR})

# The BRDF table and the filtered studio would be the same in every process, so the build computes them.
add_executable(burnish_bake_tables tables/bake.cpp tables/brdf_table.cpp src/environment_filter.cpp
  src/sun_finder.cpp)
burnish_configure(burnish_bake_tables)
target_include_directories(burnish_bake_tables PRIVATE include src)
target_link_libraries(burnish_bake_tables PRIVATE burnish::core)

# A sanitizer's build is otherwise unoptimised, and these loops would then take minutes.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=")
  set_source_files_properties(src/environment_filter.cpp src/sun_finder.cpp tables/brdf_table.cpp
    PROPERTIES COMPILE_OPTIONS -O2)
endif()

set(baked ${CMAKE_CURRENT_BINARY_DIR}/brdf_table.bin ${CMAKE_CURRENT_BINARY_DIR}/studio.bin)
add_custom_command(OUTPUT ${baked} COMMAND burnish_bake_tables ${baked} DEPENDS burnish_bake_tables)
target_sources(burnish_shading PRIVATE ${baked})
set_source_files_properties(src/baked_tables.cpp PROPERTIES
  OBJECT_DEPENDS "${baked}"
  COMPILE_DEFINITIONS BURNISH_BAKED_DIR="${CMAKE_CURRENT_BINARY_DIR}")

target_link_libraries(burnish_shading PUBLIC burnish::core PRIVATE burnish::shaders $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
