#pragma once
/// The text of signatures, as `help()`, the stubs and error messages show it.

#include "bound_functions.hpp"

namespace burnish::python {

/// Writes `float` and `int` for pybind11's unions of protocols, and drops the module's own name and the type
/// of `self`. The result is never longer.
std::string with_short_types(std::string text, std::string_view module);

void shorten_docstring(py::detail::function_record& function, std::string_view module);

/// Appends the type to a property's docstring, since `help()` does not show its getter's signature.
void state_type_in_docstring(py::handle property);

/// The type that follows `parameter` in a signature. Empty if it has no such parameter.
std::string_view type_in_signature(std::string_view signature, std::string_view parameter);

} // namespace burnish::python
