#pragma once
/// Short messages for calls whose arguments do not fit, in place of pybind11's list of whole signatures.

#include <pybind11/pybind11.h>

#include <span>
#include <string>

namespace burnish::python {

/// Applies to every function that the module has bound so far. A call that succeeds only gains a test for
/// null.
void explain_argument_errors(const pybind11::module_& module);

/// For a function that takes `**kwargs`, and checks them itself.
std::string unknown_keyword_message(std::string_view function, std::string_view keyword,
                                    std::span<const std::string_view> known);

} // namespace burnish::python
