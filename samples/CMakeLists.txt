add_executable(burnish_sample cpp/model_and_ball.cpp)
burnish_configure(burnish_sample)
set_target_properties(burnish_sample PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(burnish_sample PRIVATE burnish::burnish)
