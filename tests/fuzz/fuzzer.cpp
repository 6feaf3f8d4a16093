// libFuzzer's entry. The variable BURNISH_READER says which reader it feeds.
#include "readers.hpp"

#include <cstdlib>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" [[gnu::visibility("default")]] int LLVMFuzzerTestOneInput(const std::byte* data,
                                                                     std::size_t size) {
    static const char* const reader = std::getenv("BURNISH_READER");
    burnish::fuzz::read(reader ? reader : "gltf", {data, size});
    return 0;
}
