#pragma once

#include <string>
#include <string_view>

namespace burnish::detail {

/// Null if the library lacks it.
void* find_symbol(void* library, const char* name);

/// Looks up the functions of a library that was opened at run time.
template <class Failure> struct SymbolLoader {
    void* library;
    std::string_view if_missing; ///< The message of the `Failure`, with {} for the function's name.

    template <class Function> void operator()(Function& function, const char* name) const {
        function = reinterpret_cast<Function>(find_symbol(library, name));
        if (!function) {
            throw Failure(std::string(if_missing).replace(if_missing.find("{}"), 2, name));
        }
    }
};

} // namespace burnish::detail
