#include "argument_errors.hpp"

#include "signatures.hpp"

#include <burnish/core/detail/near_names.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>

namespace burnish::python {
namespace {

using Overload = py::detail::function_record;

struct GivenArgument {
    std::string keyword; ///< Empty for a positional argument.
    py::handle value;
};

/// Positional arguments come first, and a method's include its object.
struct FailedCall {
    std::vector<GivenArgument> arguments;
    std::size_t positional = 0;
};

FailedCall read_call(PyObject* const* values, std::size_t positional, py::handle keywords) {
    FailedCall call{.arguments = {}, .positional = positional};
    for (std::size_t i = 0; i < positional; ++i) {
        call.arguments.push_back({"", values[i]});
    }
    for (const py::handle keyword : keywords ? py::reinterpret_borrow<py::tuple>(keywords) : py::tuple()) {
        call.arguments.push_back({py::str(keyword), values[call.arguments.size()]});
    }
    return call;
}

std::string class_name(py::handle type) { return py::str(type.attr("__name__")); }

/// Such as "load()", "Node()", "Node.add()" or, for a property, "Node.visible".
std::string function_name(const Overload& function) {
    if (!function.scope || !PyType_Check(function.scope.ptr())) {
        return fmt::format("{}()", function.name);
    }
    for (const auto& [name, member] : py::dict(function.scope.attr("__dict__"))) {
        for (const char* accessor : {"fget", "fset"}) {
            if (record_of_function(py::getattr(member, accessor, py::none())) == &function) {
                return fmt::format("{}.{}", class_name(function.scope), std::string(py::str(name)));
            }
        }
    }
    return function.is_constructor ? class_name(function.scope) + "()"
                                   : fmt::format("{}.{}()", class_name(function.scope), function.name);
}

std::vector<std::string_view> keywords_of(const Overload& overload) {
    std::vector<std::string_view> names;
    for (const py::detail::argument_record& parameter : overload.args) {
        if (parameter.name && std::string_view(parameter.name) != "self") {
            names.emplace_back(parameter.name);
        }
    }
    return names;
}

std::optional<std::string> unknown_keyword(const Overload& overload, const FailedCall& call,
                                           std::string_view name) {
    const std::vector<std::string_view> known = keywords_of(overload);
    for (const GivenArgument& argument : std::span(call.arguments).subspan(call.positional)) {
        if (!overload.has_kwargs && std::ranges::count(known, argument.keyword) == 0) {
            return unknown_keyword_message(name, argument.keyword, known);
        }
    }
    return std::nullopt;
}

/// Too many arguments, or one that is missing or given twice.
std::optional<std::string> wrong_count(const Overload& overload, const FailedCall& call,
                                       std::string_view name) {
    const std::size_t self = overload.is_method && call.positional > 0 ? 1 : 0;
    const bool has_names = overload.args.size() >= overload.nargs_pos;
    if ((call.positional > overload.nargs_pos && !overload.has_args) ||
        (call.positional < overload.nargs_pos && !has_names)) {
        const std::size_t most = overload.nargs_pos - self;
        return fmt::format("{} takes {}{} positional argument{}, not {}", name,
                           has_names && most > 0 ? "at most " : "", most, most == 1 ? "" : "s",
                           call.positional - self);
    }
    for (std::size_t i = 0; i < overload.args.size(); ++i) {
        const std::string_view parameter = overload.args[i].name ? overload.args[i].name : "?";
        const bool by_position = i < std::min<std::size_t>(call.positional, overload.nargs_pos);
        const bool by_keyword = std::ranges::count(call.arguments, parameter, &GivenArgument::keyword) > 0;
        if (by_position && by_keyword) {
            return fmt::format("{} got two values for the argument '{}'", name, parameter);
        }
        if (!by_position && !by_keyword && !overload.args[i].value) {
            return fmt::format("{} needs the argument '{}'", name, parameter);
        }
    }
    return std::nullopt;
}

/// A number shows its value, since it may be of the right type and out of that type's range.
std::string describe_value(py::handle value) {
    const std::string type = class_name(py::type::handle_of(value));
    if (PyLong_CheckExact(value.ptr()) || PyFloat_CheckExact(value.ptr())) {
        return fmt::format("{} {:.30}", type, std::string(py::repr(value)));
    }
    return value.is_none() ? "None" : type;
}

/// The type that the overload declares for the call's argument at `index`.
std::string declared_type(const Overload& overload, std::string_view parameter, std::size_t index) {
    // pybind11 numbers the parameters that have no name, from after `self` if its signature has one.
    const bool has_self = std::string_view(overload.signature).starts_with("(self");
    const std::string numbered = fmt::format("arg{}", index - (has_self ? 1 : 0));
    return with_short_types(
        std::string(type_in_signature(overload.signature, parameter.empty() ? numbered : parameter)),
        "burnish");
}

/// pybind11 does not say which argument it refused, so this lists each that was given.
std::string wrong_types(const Overload& overload, const FailedCall& call, std::string_view name) {
    const std::size_t self = overload.is_method ? 1 : 0;
    if (self == 1 && call.positional > 0 && !py::isinstance(call.arguments[0].value, overload.scope)) {
        return fmt::format("{} cannot be called on {}", name, describe_value(call.arguments[0].value));
    }
    std::string message = fmt::format("{} cannot take one of these values:", name);
    for (std::size_t i = self; i < call.arguments.size(); ++i) {
        const bool is_named = i < call.positional && i < overload.args.size() && overload.args[i].name;
        const std::string parameter = is_named ? overload.args[i].name : call.arguments[i].keyword;
        if (const std::string type = declared_type(overload, parameter, i); !type.empty()) {
            message += fmt::format("\n    {} takes {}, and got {}", parameter.empty() ? "it" : parameter,
                                   type, describe_value(call.arguments[i].value));
        }
    }
    return message;
}

/// Describes the overloads that come nearest to fitting.
std::string explain(const Overload& first, const FailedCall& call) {
    const std::string name = function_name(first);
    std::vector<std::string> of_keywords;
    std::vector<std::string> of_counts;
    std::vector<std::string> of_types;
    for (const Overload* overload = &first; overload; overload = overload->next) {
        if (const std::optional<std::string> keyword = unknown_keyword(*overload, call, name)) {
            of_keywords.push_back(*keyword);
        } else if (const std::optional<std::string> count = wrong_count(*overload, call, name)) {
            of_counts.push_back(*count);
        } else {
            of_types.push_back(wrong_types(*overload, call, name));
        }
    }
    std::vector<std::string>& nearest =
        of_types.empty() ? (of_counts.empty() ? of_keywords : of_counts) : of_types;
    nearest.erase(std::ranges::unique(nearest).begin(), nearest.end());
    return fmt::format("{}", fmt::join(nearest, "\nor: "));
}

/// Replaces the pending exception if it is pybind11's own for arguments that fit no overload.
void replace_pending_error(const Overload& function, PyObject* const* values, std::size_t positional,
                           PyObject* keywords) {
    py::error_already_set pending;
    try {
        const std::string prefix = fmt::format("{}(): incompatible ", function.name);
        if (py::str(pending.value()).attr("startswith")(prefix).cast<bool>()) {
            py::set_error(PyExc_TypeError,
                          explain(function, read_call(values, positional, keywords)).c_str());
            return;
        }
    } catch (const std::exception&) { // pybind11's own message is better than none.
        PyErr_Clear();
    }
    pending.restore();
}

/// It derives from `cpp_function` to reach the protected `dispatcher`.
struct ExplainingDispatcher : py::cpp_function {
    static PyObject* call(PyObject* self, PyObject* const* values, std::size_t count, PyObject* keywords) {
        PyObject* result = nullptr;
        try {
            result = dispatcher(self, values, count, keywords);
        } catch (py::error_already_set& error) { // pybind11 lets this out for a keyword that is not Unicode.
            error.restore();
        }
        if (!result && PyErr_ExceptionMatches(PyExc_TypeError) != 0) {
            replace_pending_error(*py::detail::function_record_ptr_from_PyObject(self), values,
                                  PyVectorcall_NARGS(count), keywords);
        }
        return result;
    }
};

} // namespace

void explain_argument_errors(Overload& function) {
    function.def->ml_meth =
        reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(ExplainingDispatcher::call));
}

std::string unknown_keyword_message(std::string_view function, std::string_view keyword,
                                    std::span<const std::string_view> known) {
    constexpr std::size_t max_listed = 12;
    std::string advice = burnish::detail::suggest(keyword, known);
    if (known.empty()) {
        advice = "; it takes no keywords";
    } else if (advice.empty()) {
        advice = known.size() > max_listed ? "; help() lists its keywords"
                                           : fmt::format("; it takes {}", fmt::join(known, ", "));
    }
    return fmt::format("{} got an unexpected keyword argument '{}'{}", function, keyword, advice);
}

} // namespace burnish::python
