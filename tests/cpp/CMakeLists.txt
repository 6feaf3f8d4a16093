burnish_find_cmake(GTest "libgtest-dev and libgmock-dev")
burnish_find_cmake(TinyGLTF libtinygltf-dev)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(burnish_tests ${sources})
burnish_configure(burnish_tests)
set_target_properties(burnish_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_options(burnish_tests PRIVATE -O0) # The tests' own code takes longer to optimise than to run.
target_link_libraries(burnish_tests PRIVATE burnish::burnish burnish::shaders fmt::fmt GTest::gmock_main
                                            TinyGLTF::TinyGLTF)
# Some tests use the renderer's own OpenGL classes.
target_include_directories(burnish_tests PRIVATE ${PROJECT_SOURCE_DIR}/render/src)
target_include_directories(burnish_tests SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/render/glad/include)
target_compile_definitions(burnish_tests PRIVATE $<TARGET_PROPERTY:burnish_render,COMPILE_DEFINITIONS>)
target_compile_definitions(burnish_tests PRIVATE BURNISH_FUZZ_DIR="${PROJECT_SOURCE_DIR}/tests/fuzz")
add_test(NAME burnish_tests COMMAND burnish_tests)
set_tests_properties(burnish_tests PROPERTIES ENVIRONMENT BURNISH_GL_DEBUG=1)

# The thread tests alone, so that ThreadSanitizer's build compiles no more than it runs.
add_executable(burnish_thread_tests EXCLUDE_FROM_ALL thread_test.cpp keep_libraries_loaded.cpp)
burnish_configure(burnish_thread_tests)
set_target_properties(burnish_thread_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(burnish_thread_tests PRIVATE burnish::gltf burnish::render GTest::gmock_main)

# Only Clang can link it.
add_executable(burnish_fuzzer EXCLUDE_FROM_ALL ../fuzz/fuzzer.cpp)
burnish_configure(burnish_fuzzer)
set_target_properties(burnish_fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(burnish_fuzzer PRIVATE burnish::gltf)
target_link_options(burnish_fuzzer PRIVATE -fsanitize=fuzzer)
