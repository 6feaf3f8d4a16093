#pragma once
/// Access to pybind11's records of the functions that a module has bound.

#include <pybind11/pybind11.h>

#include <functional>

namespace burnish::python {

namespace py = pybind11;

/// The first of a function's overloads, or null if pybind11 has not made the function.
py::detail::function_record* record_of_function(py::handle function);

struct BindingVisitor {
    /// Each function, method, getter and setter, with the module that it belongs to.
    std::function<void(py::detail::function_record&, std::string_view module)> function;
    /// Each property, after its getter and setter.
    std::function<void(py::handle)> property;
};

/// Visits the module, its classes and its submodules.
void visit_bindings(py::handle module, std::string_view name, const BindingVisitor& visitor);

} // namespace burnish::python
