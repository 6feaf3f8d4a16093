#include <burnish/core/detail/symbols.hpp>

#include <dlfcn.h>

namespace burnish::detail {

void* find_symbol(void* library, const char* name) { return dlsym(library, name); }

} // namespace burnish::detail
