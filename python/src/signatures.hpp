#pragma once
/// The text of signatures, as `help()`, the stubs and error messages show it.

#include "bound_functions.hpp"

namespace burnish::python {

/// Writes `float` and `int` for pybind11's unions of protocols, and drops the module's own name and the type
/// of `self`. Each property's docstring gains its type.
void shorten_signatures(const py::module_& module);

/// The type that follows `parameter` in a signature. Empty if it has no such parameter.
std::string_view type_in_signature(std::string_view signature, std::string_view parameter);

} // namespace burnish::python
