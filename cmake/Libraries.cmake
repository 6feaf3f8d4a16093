# What a program must link with Burnish, so the installed package reads this too. Every library comes from the
# system, and a missing one stops CMake with the Debian package to install.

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
burnish_find_cmake(OpenEXR libopenexr-dev)
burnish_find_cmake(meshoptimizer libmeshoptimizer-dev)
burnish_find_cmake(draco libdraco-dev)
burnish_find_pkg_config(libjpeg libjpeg-dev)
burnish_find_pkg_config(libwebp libwebp-dev)
burnish_find_pkg_config(libwebpmux libwebp-dev)
burnish_find_pkg_config(minizip libminizip-dev)
burnish_find_pkg_config(libpng libpng-dev)
burnish_find_pkg_config(libzstd libzstd-dev)
burnish_find_pkg_config(zlib zlib1g-dev)

# Only burnish::burnish, which holds the viewer, links Dear ImGui.
pkg_check_modules(imgui QUIET IMPORTED_TARGET imgui)
if(NOT imgui_FOUND AND NOT burnish_FIND_QUIETLY)
  message(STATUS "burnish::burnish needs the package libimgui-dev. Burnish's other targets link without it.")
endif()
