# These build on their own against an installed Burnish: cmake -B build -DCMAKE_PREFIX_PATH=PREFIX
cmake_minimum_required(VERSION 3.22)
project(burnish_samples C CXX)

if(NOT TARGET burnish::burnish)
  find_package(burnish REQUIRED)
endif()

add_executable(model_and_ball model_and_ball.cpp)
target_link_libraries(model_and_ball PRIVATE burnish::burnish)

add_executable(robot_game game/game.cpp game/robot.cpp)
target_link_libraries(robot_game PRIVATE burnish::burnish)

find_package(TinyGLTF QUIET)
if(TinyGLTF_FOUND)
  add_executable(with_tinygltf with_tinygltf.cpp)
  target_link_libraries(with_tinygltf PRIVATE burnish::burnish TinyGLTF::TinyGLTF)
endif()

# This one has its own GLFW, glad and stb_image, as an application would.
find_package(glfw3 REQUIRED)
find_program(GLAD glad REQUIRED)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
add_custom_command(OUTPUT glad/src/gl.c COMMAND ${GLAD} --quiet --reproducible --out-path glad --api gl:core=4.5 --extensions "" c VERBATIM)
add_executable(own_window own_window.cpp glad/src/gl.c)
target_include_directories(own_window SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/glad/include ${STB_INCLUDE_DIR})
target_link_libraries(own_window PRIVATE burnish::burnish glfw)
