# What the build alone needs.
include(${CMAKE_CURRENT_LIST_DIR}/Libraries.cmake)

burnish_find_cmake(nlohmann_json nlohmann-json3-dev)

# Only the headers of these: stb and xxHash are compiled privately, and EGL, GLFW, Embree and assimp are opened at
# run time.
find_path(BURNISH_STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb)
burnish_require(BURNISH_STB_INCLUDE_DIR libstb-dev)
find_path(BURNISH_XXHASH_INCLUDE_DIR xxhash.h)
burnish_require(BURNISH_XXHASH_INCLUDE_DIR libxxhash-dev)
find_path(BURNISH_EGL_INCLUDE_DIR EGL/egl.h)
burnish_require(BURNISH_EGL_INCLUDE_DIR libegl-dev)
find_path(BURNISH_GLFW_INCLUDE_DIR GLFW/glfw3.h)
burnish_require(BURNISH_GLFW_INCLUDE_DIR libglfw3-dev)
find_path(BURNISH_EMBREE_INCLUDE_DIR NAMES embree4/rtcore.h embree3/rtcore.h)
burnish_require(BURNISH_EMBREE_INCLUDE_DIR libembree-dev)
burnish_find_pkg_config(assimp libassimp-dev)

find_program(BURNISH_GLAD glad)
burnish_require(BURNISH_GLAD "python3-glad (version 2; on PyPI it is glad2)")
