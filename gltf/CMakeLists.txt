burnish_library(gltf)
target_link_libraries(burnish_gltf
  PUBLIC burnish::shading
  PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> meshoptimizer::meshoptimizer draco::draco
          PkgConfig::minizip ${CMAKE_DL_LIBS})
target_include_directories(burnish_gltf SYSTEM PRIVATE ${assimp_INCLUDE_DIRS})
string(REPLACE "." ";" assimp_numbers ${assimp_VERSION})
list(POP_FRONT assimp_numbers major minor)
target_compile_definitions(burnish_gltf PRIVATE BURNISH_ASSIMP_MAJOR=${major} BURNISH_ASSIMP_MINOR=${minor})
