find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 3.1 CONFIG REQUIRED)
burnish_find_cmake(dlpack libdlpack-dev)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
pybind11_add_module(_burnish NO_EXTRAS OPT_SIZE ${sources})
burnish_configure(_burnish)
target_link_libraries(_burnish PRIVATE burnish::burnish dlpack::dlpack fmt::fmt)

install(TARGETS _burnish DESTINATION burnish COMPONENT python)
if(SKBUILD)
  install(TARGETS burnish_cli DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT python)
endif()
