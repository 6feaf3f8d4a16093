#include "signatures.hpp"

#include <fmt/format.h>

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

} // namespace

std::string with_short_types(std::string text, std::string_view module) {
    replace_all(text, "typing.SupportsFloat | typing.SupportsIndex", "float");
    replace_all(text, "typing.SupportsInt | typing.SupportsIndex", "int");
    drop_module_name(text, module);
    drop_type_of_self(text);
    return text;
}

// The text only shrinks, so it stays in the memory that pybind11 owns.
void shorten_docstring(py::detail::function_record& function, std::string_view module) {
    if (char* owned = const_cast<char*>(function.def->ml_doc)) {
        const std::string text = with_short_types(owned, module);
        std::memcpy(owned, text.c_str(), text.size() + 1);
    }
}

void state_type_in_docstring(py::handle property) {
    const py::detail::function_record* getter = record_of_function(property.attr("fget"));
    if (getter && getter->doc) {
        const std::string_view docstring = getter->def->ml_doc;
        const std::string_view signature = docstring.substr(0, docstring.find('\n'));
        property.attr("__doc__") =
            fmt::format("{}\n\nType: {}", getter->doc, signature.substr(signature.rfind("-> ") + 3));
    }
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
