#include "argument_errors.hpp"
#include "binding.hpp"
#include "signatures.hpp"

#include <burnish/core/detail/parallel.hpp>

#include <fmt/format.h>

#include <charconv>

namespace burnish::python {
namespace {

py::module_ native_module() { return py::module_::import("burnish._burnish"); }

void add_exception(py::module_& module, const std::string& name, py::handle base, const char* doc) {
    module.attr(name.c_str()) = py::reinterpret_steal<py::object>(
        PyErr_NewExceptionWithDoc(("burnish." + name).c_str(), doc, base.ptr(), nullptr));
}

void translate(std::exception_ptr thrown) {
    const auto raise = [](py::handle type, const std::exception& error) {
        py::set_error(type, decode(error.what()));
    };
    try {
        std::rethrow_exception(std::move(thrown));
    } catch (const LoadError& error) {
        raise(native_module().attr("LoadError"), error);
    } catch (const DeviceError& error) {
        raise(native_module().attr("DeviceError"), error);
    } catch (const ShaderError& error) {
        raise(native_module().attr("ShaderError"), error);
    } catch (const Error& error) {
        raise(native_module().attr("Error"), error);
    } catch (const NotFoundError& error) {
        raise(PyExc_KeyError, error);
    } catch (const std::invalid_argument& error) {
        raise(PyExc_ValueError, error);
    } catch (const std::filesystem::filesystem_error& error) {
        // From the number, Python picks the subclass, such as FileNotFoundError.
        py::set_error(PyExc_OSError, py::make_tuple(error.code().value(), error.code().message(),
                                                    py::str(py::cast(error.path1()))));
    }
}

/// pybind11 would pass None on as a null pointer, even for `self`, and an object that was never initialised
/// as raw memory.
void refuse_empty_objects(const py::module_& module) {
    for (const auto& [name, value] : py::dict(module.attr("__dict__"))) {
        if (py::isinstance<py::module_>(value)) {
            refuse_empty_objects(value.cast<py::module_>());
        }
        py::detail::type_info* type =
            PyType_Check(value.ptr())
                ? py::detail::get_type_info(reinterpret_cast<PyTypeObject*>(value.ptr()))
                : nullptr;
        if (!type) {
            continue;
        }
        type->operator_new = [](std::size_t) -> void* {
            throw py::type_error("the object's __init__ has not been called");
        };
        type->implicit_conversions.push_back([](PyObject* source, PyTypeObject*) -> PyObject* {
            return source == Py_None ? throw py::reference_cast_error()
                                     : nullptr; // As for any argument of the wrong type.
        });
    }
}

void finish_function(py::detail::function_record& function, std::string_view module) {
    shorten_docstring(function, module);
    explain_argument_errors(function);
}

void bind_threads(py::module_& module) {
    module.def("set_thread_count", set_thread_count, "count"_a,
               "Lets each call use at most `count` threads of Burnish's own, the calling one included.\n\n"
               "It holds for the whole process, and takes the place of the variable BURNISH_THREADS; None "
               "returns to "
               "that default. The driver's threads are not counted.");
    module.def("_thread_count", burnish::detail::core_count);
}

} // namespace

void bind_errors(py::module_& module) {
    add_exception(module, "Error", PyExc_RuntimeError, "The base of Burnish's own errors.");
    add_exception(module, "LoadError", module.attr("Error"),
                  "A model or image is broken, unsupported or past a limit.");
    add_exception(module, "DeviceError", module.attr("Error"),
                  "No device can render, or the one in use failed.");
    add_exception(module, "ShaderError", module.attr("Error"), "The driver refused a shader.");
    add_exception(module, "LoadWarning", PyExc_UserWarning, "What a load repaired or skipped.");
    add_exception(module, "ShaderWarning", PyExc_UserWarning, "Effects did not compile, and are left out.");
    add_exception(module, "DeviceWarning", PyExc_UserWarning,
                  "'auto' has passed over a GPU that does not open.");
    add_exception(module, "PictureWarning", PyExc_UserWarning,
                  "A picture from `render` is blank or nearly so.");
    add_exception(module, "SaveWarning", PyExc_UserWarning, "What glTF cannot hold, and a save left out.");
    py::register_local_exception_translator(translate);
}

py::handle make_enum(py::module_& module, const char* name, std::span<const std::string_view> members,
                     const char* doc) {
    py::list names;
    for (const std::string_view member : members) {
        names.append(py::str(member).attr("upper")());
    }
    py::object created =
        py::module_::import("enum").attr("IntEnum")(name, names, "module"_a = "burnish", "start"_a = 0);
    created.attr("__doc__") = doc;
    module.attr(name) = created;
    return created.release();
}

double for_python(float value) {
    const std::string digits = fmt::format("{}", value);
    double shortest = value;
    std::from_chars(digits.data(), digits.data() + digits.size(), shortest);
    return shortest;
}

File read_file_argument(py::handle source) {
    if (PyObject_CheckBuffer(source.ptr()) == 0) {
        return std::filesystem::path(py::module_::import("os").attr("fsencode")(source).cast<std::string>());
    }
    const py::bytes copy = py::module_::import("builtins").attr("bytes")(source);
    const std::span<const std::byte> bytes = std::as_bytes(std::span<const char>(std::string_view(copy)));
    return std::vector(bytes.begin(), bytes.end());
}

py::str decode(std::string_view text) {
    return py::reinterpret_steal<py::str>(
        PyUnicode_DecodeUTF8(text.data(), static_cast<py::ssize_t>(text.size()), "replace"));
}

void warn(const char* category, std::string_view message) {
    py::module_::import("warnings").attr("warn")(decode(message), native_module().attr(category));
}

} // namespace burnish::python

PYBIND11_MODULE(_burnish, module) {
    using namespace burnish::python;
    // Classes take their module's name, and pickles must hold the public one.
    const py::object own_name = module.attr("__name__");
    module.attr("__name__") = "burnish";
    for (const auto bind : {bind_exit,
                            bind_errors,
                            bind_threads,
                            bind_textures,
                            bind_meshes,
                            bind_materials,
                            bind_attribs,
                            bind_effects,
                            bind_presets,
                            bind_nodes,
                            bind_scenes,
                            bind_cameras_and_lights,
                            bind_shader_generator,
                            bind_gltf,
                            bind_frames,
                            bind_worlds,
                            bind_annotations,
                            bind_rendering,
                            bind_window,
                            bind_pictures,
                            bind_pickles}) {
        bind(module);
    }
    module.attr("__name__") = own_name;
    refuse_empty_objects(module);
    visit_bindings(module, "burnish", {finish_function, state_type_in_docstring});

    py::list names;
    for (const py::handle name : py::module_::import("builtins").attr("dir")(module)) {
        if (!name.cast<std::string>().starts_with('_')) {
            names.append(name);
        }
    }
    module.attr("__all__") = names;
    module.attr("__version__") = burnish::version();
}
