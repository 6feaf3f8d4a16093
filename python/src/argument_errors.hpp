#pragma once
/// Short messages for calls whose arguments do not fit, in place of pybind11's list of whole signatures.

#include <pybind11/pybind11.h>

#include <span>
#include <string>

namespace burnish::python {

/// Takes the first of a function's overloads. A call that succeeds only gains a test for null.
void explain_argument_errors(pybind11::detail::function_record& function);

/// For a function that takes `**kwargs`, and checks them itself.
std::string unknown_keyword_message(std::string_view function, std::string_view keyword,
                                    std::span<const std::string_view> known);

} // namespace burnish::python
