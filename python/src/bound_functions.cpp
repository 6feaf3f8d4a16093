#include "bound_functions.hpp"

namespace burnish::python {
namespace {

void visit_member(py::handle member, std::string_view module, const BindingVisitor& visitor) {
    if (py::detail::function_record* record = record_of_function(member)) {
        visitor.function(*record, module);
    } else if (Py_IS_TYPE(member.ptr(), &PyStaticMethod_Type)) {
        visit_member(member.attr("__func__"), module, visitor);
    } else if (Py_IS_TYPE(member.ptr(), &PyProperty_Type)) {
        visit_member(member.attr("fget"), module, visitor);
        visit_member(member.attr("fset"), module, visitor);
        visitor.property(member);
    }
}

} // namespace

py::detail::function_record* record_of_function(py::handle function) {
    const py::handle plain = py::detail::get_function(function);
    PyObject* self = PyCFunction_Check(plain.ptr()) ? PyCFunction_GET_SELF(plain.ptr()) : nullptr;
    return self ? py::detail::function_record_ptr_from_PyObject(self) : nullptr;
}

void visit_bindings(py::handle module, std::string_view name, const BindingVisitor& visitor) {
    for (const py::handle value : module.attr("__dict__").attr("values")()) {
        if (PyModule_Check(value.ptr())) {
            visit_bindings(value, value.attr("__name__").cast<std::string>(), visitor);
        } else if (PyType_Check(value.ptr())) {
            for (const py::handle member : value.attr("__dict__").attr("values")()) {
                visit_member(member, name, visitor);
            }
        } else {
            visit_member(value, name, visitor);
        }
    }
}

} // namespace burnish::python
