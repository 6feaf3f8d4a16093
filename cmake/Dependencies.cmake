# Every library comes from the system. A missing one stops CMake with the Debian package to install.

function(burnish_require found package)
  if(NOT ${found})
    message(FATAL_ERROR "Burnish needs the package ${package}. Install it, or run ./dev setup.")
  endif()
endfunction()

macro(burnish_find_cmake name package)
  find_package(${name} QUIET)
  burnish_require(${name}_FOUND ${package})
endmacro()

# Makes the target PkgConfig::<name>.
macro(burnish_find_pkg_config name package)
  pkg_check_modules(${name} QUIET IMPORTED_TARGET ${name})
  burnish_require(${name}_FOUND ${package})
endmacro()

find_package(Threads REQUIRED)
burnish_find_cmake(PkgConfig pkg-config)
burnish_find_cmake(glm libglm-dev)
burnish_find_cmake(fmt libfmt-dev)
burnish_find_cmake(nlohmann_json nlohmann-json3-dev)
burnish_find_cmake(CLI11 libcli11-dev)
burnish_find_cmake(tinyexr libtinyexr-dev)
burnish_find_cmake(meshoptimizer libmeshoptimizer-dev)
burnish_find_pkg_config(draco libdraco-dev)
burnish_find_pkg_config(libturbojpeg libturbojpeg0-dev)
burnish_find_pkg_config(libwebp libwebp-dev)
burnish_find_pkg_config(libwebpmux libwebp-dev)
burnish_find_pkg_config(minizip libminizip-dev)
burnish_find_pkg_config(spng libspng-dev)

# Only the headers of these two: stb is compiled privately, and EGL is opened at run time.
find_path(BURNISH_STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb)
burnish_require(BURNISH_STB_INCLUDE_DIR libstb-dev)
find_path(BURNISH_EGL_INCLUDE_DIR EGL/egl.h)
burnish_require(BURNISH_EGL_INCLUDE_DIR libegl-dev)

find_program(BURNISH_GLAD glad)
burnish_require(BURNISH_GLAD "python3-glad (version 2; on PyPI it is glad2)")
