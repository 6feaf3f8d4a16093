burnish_library(render)

# With --mx the loader has no global function pointers, and its few functions are renamed here, so it
# cannot collide with a host's own glad.
set(glad_dir ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(
  OUTPUT ${glad_dir}/src/gl.c ${glad_dir}/include/glad/gl.h
  COMMAND ${BURNISH_GLAD} --quiet --reproducible --out-path ${glad_dir} --api gl:core=4.5
          --extensions GL_ARB_shader_viewport_layer_array,GL_EXT_texture_filter_anisotropic c --mx)
target_sources(burnish_render PRIVATE ${glad_dir}/src/gl.c ${glad_dir}/include/glad/gl.h)
target_compile_definitions(burnish_render PRIVATE
  gladLoadGLContext=burnish_load_gl
  gladLoadGLContextUserPtr=burnish_load_gl_with
  EGL_NO_X11
  EGL_EGL_PROTOTYPES=0)
target_include_directories(burnish_render SYSTEM PRIVATE ${glad_dir}/include ${BURNISH_EGL_INCLUDE_DIR}
  ${BURNISH_GLFW_INCLUDE_DIR} ${BURNISH_EMBREE_INCLUDE_DIR})
target_link_libraries(burnish_render PUBLIC burnish::shading PRIVATE ${CMAKE_DL_LIBS})
