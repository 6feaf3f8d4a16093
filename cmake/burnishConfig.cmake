# find_package(burnish) gives burnish::burnish, and its parts burnish::core, ::shading, ::gltf and ::render.
include(${CMAKE_CURRENT_LIST_DIR}/Libraries.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/burnishTargets.cmake)
