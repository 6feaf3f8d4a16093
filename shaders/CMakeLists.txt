burnish_library(shaders)

# Each GLSL file becomes one entry of a C++ table.
file(GLOB_RECURSE glsl_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.glsl *.inc *.vert *.tesc *.tese *.geom *.frag *.comp)
set(entries "")
foreach(name IN LISTS glsl_files)
  file(READ ${name} text)
  string(APPEND entries "File{\"${name}\", R\"glsl(${text})glsl\"},\n")
endforeach()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${glsl_files})
file(CONFIGURE OUTPUT generated/glsl_files.inc CONTENT "@entries@" @ONLY)
target_include_directories(burnish_shaders SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
