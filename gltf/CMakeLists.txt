burnish_library(gltf)
target_link_libraries(burnish_gltf
  PUBLIC burnish::shading
  PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> meshoptimizer::meshoptimizer PkgConfig::draco)
