#pragma once

#include <burnish/core/errors.hpp>

#include <dlfcn.h>
#include <fmt/core.h>

namespace burnish {

/// Looks up the functions of a library that was opened at run time.
struct SymbolLoader {
    void* library;
    const char* if_missing; ///< The message of a `DeviceError`, with {} for the function's name.

    template <class Function> void operator()(Function& function, const char* name) const {
        function = reinterpret_cast<Function>(dlsym(library, name));
        if (!function) {
            throw DeviceError(fmt::format(fmt::runtime(if_missing), name));
        }
    }
};

} // namespace burnish
