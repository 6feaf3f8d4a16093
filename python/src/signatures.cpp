#include "signatures.hpp"

#include <fmt/core.h>

#include <cctype>
#include <cstring>

namespace burnish::python {
namespace {

void replace_all(std::string& text, std::string_view old, std::string_view replacement) {
    for (std::size_t at = text.find(old); at != std::string::npos;
         at = text.find(old, at + replacement.size())) {
        text.replace(at, old.size(), replacement);
    }
}

/// Only a class follows with a capital. A submodule keeps its whole name.
void drop_module_name(std::string& text, std::string_view module) {
    const std::string prefix = std::string(module) + '.';
    for (std::size_t at = text.find(prefix); at != std::string::npos; at = text.find(prefix, at + 1)) {
        if (std::isupper(static_cast<unsigned char>(text[at + prefix.size()])) != 0) {
            text.erase(at, prefix.size());
        }
    }
}

void drop_type_of_self(std::string& text) {
    constexpr std::string_view self = "(self: ";
    for (std::size_t at = text.find(self); at != std::string::npos; at = text.find(self, at + 1)) {
        const std::size_t colon = text.find(':', at);
        text.erase(colon, text.find_first_of(",)", colon) - colon);
    }
}

/// The text only shrinks, so it stays in the memory that pybind11 owns.
void shorten(char* owned, std::string_view module) {
    if (!owned) {
        return;
    }
    std::string text = owned;
    replace_all(text, "typing.SupportsFloat | typing.SupportsIndex", "float");
    replace_all(text, "typing.SupportsInt | typing.SupportsIndex", "int");
    drop_module_name(text, module);
    drop_type_of_self(text);
    std::memcpy(owned, text.c_str(), text.size() + 1);
}

void shorten_function(py::detail::function_record& first, std::string_view module) {
    shorten(const_cast<char*>(first.def->ml_doc), module);
    for (py::detail::function_record* overload = &first; overload; overload = overload->next) {
        shorten(overload->signature, module);
    }
}

/// `help()` shows a property's docstring, and not its getter's signature.
void state_type(py::handle property) {
    const py::detail::function_record* getter = record_of_function(property.attr("fget"));
    if (getter && getter->doc) {
        const std::string_view signature = getter->signature;
        property.attr("__doc__") =
            fmt::format("{}\n\nType: {}", getter->doc, signature.substr(signature.rfind("-> ") + 3));
    }
}

} // namespace

void shorten_signatures(const py::module_& module) {
    visit_bindings(module, "burnish", {shorten_function, state_type});
}

std::string_view type_in_signature(std::string_view signature, std::string_view parameter) {
    const std::size_t at = std::min(signature.find(fmt::format("({}: ", parameter)),
                                    signature.find(fmt::format(" {}: ", parameter)));
    if (at == std::string_view::npos) {
        return {};
    }
    const std::string_view rest = signature.substr(at + parameter.size() + 3);
    int depth = 0;
    for (std::size_t i = 0; i < rest.size(); ++i) {
        depth += static_cast<int>(rest[i] == '[') - static_cast<int>(rest[i] == ']');
        if (depth == 0 && (rest[i] == ',' || rest[i] == ')' || rest.substr(i).starts_with(" = "))) {
            return rest.substr(0, i);
        }
    }
    return rest;
}

} // namespace burnish::python
