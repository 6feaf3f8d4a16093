# The C++ package: static libraries, headers and the command. It holds no path to its own prefix, so it can move.
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/burnish)

foreach(name core shaders shading gltf render app)
  install(TARGETS burnish_${name} EXPORT burnishTargets COMPONENT library
          INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(DIRECTORY ${name}/include/ TYPE INCLUDE COMPONENT library)
endforeach()
install(TARGETS burnish_cli COMPONENT library)

write_basic_package_version_file(burnishConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT burnishTargets NAMESPACE burnish:: DESTINATION ${package_dir} COMPONENT library)
install(FILES cmake/burnishConfig.cmake cmake/Libraries.cmake ${PROJECT_BINARY_DIR}/burnishConfigVersion.cmake
        DESTINATION ${package_dir} COMPONENT library)
