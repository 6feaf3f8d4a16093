#pragma once

#include <burnish/core/errors.hpp>

#include <dlfcn.h>
#include <fmt/core.h>

namespace burnish::detail {

/// Looks up the functions of a library that was opened at run time.
template <class Failure> struct SymbolLoader {
    void* library;
    const char* if_missing; ///< The message of the `Failure`, with {} for the function's name.

    template <class Function> void operator()(Function& function, const char* name) const {
        function = reinterpret_cast<Function>(dlsym(library, name));
        if (!function) {
            throw Failure(fmt::format(fmt::runtime(if_missing), name));
        }
    }
};

} // namespace burnish::detail
