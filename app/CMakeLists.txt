burnish_require(imgui_FOUND libimgui-dev)
burnish_find_cmake(CLI11 libcli11-dev)

burnish_library(app)
add_library(burnish::burnish ALIAS burnish_app)
set_target_properties(burnish_app PROPERTIES EXPORT_NAME burnish)
target_link_libraries(burnish_app
  PUBLIC burnish::gltf burnish::render
  PRIVATE PkgConfig::imgui $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> Threads::Threads)
target_compile_definitions(burnish_app PRIVATE BURNISH_VERSION="${PROJECT_VERSION}")

file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(burnish_cli ${sources})
burnish_configure(burnish_cli)
set_target_properties(burnish_cli PROPERTIES OUTPUT_NAME burnish RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(burnish_cli PRIVATE burnish::burnish CLI11::CLI11 fmt::fmt)
