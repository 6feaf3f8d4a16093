# What every target of the project has in common.
function(burnish_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF
    UNITY_BUILD ${BURNISH_UNITY}
    UNITY_BUILD_BATCH_SIZE 0
    POSITION_INDEPENDENT_CODE ON
    C_VISIBILITY_PRESET hidden
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON)
  # Nothing reads errno after a maths function, and setting it keeps sqrt from being vectorised.
  target_compile_options(${target} PRIVATE
    -fno-math-errno
    $<$<COMPILE_LANGUAGE:CXX>:-Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor>
    $<$<BOOL:${BURNISH_WARNINGS_AS_ERRORS}>:-Werror>)
endfunction()

# The library burnish::<name> of the current folder, from all of its src/.
function(burnish_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
  add_library(burnish_${name} STATIC ${sources})
  add_library(burnish::${name} ALIAS burnish_${name})
  set_target_properties(burnish_${name} PROPERTIES EXPORT_NAME ${name})
  burnish_configure(burnish_${name})
  target_include_directories(burnish_${name}
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    PRIVATE src)
  target_link_libraries(burnish_${name} PRIVATE fmt::fmt)
endfunction()
