burnish_library(core)
target_include_directories(burnish_core SYSTEM PRIVATE ${BURNISH_STB_INCLUDE_DIR})
target_link_libraries(burnish_core
  PUBLIC glm::glm
  PRIVATE PkgConfig::libzstd PkgConfig::zlib
          PkgConfig::libjpeg PkgConfig::libwebp PkgConfig::libwebpmux PkgConfig::minizip PkgConfig::libpng
          OpenEXR::OpenEXR $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> Threads::Threads
          ${CMAKE_DL_LIBS})
