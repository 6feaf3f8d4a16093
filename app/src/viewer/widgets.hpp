/// ImGui reads "%" and "##" in its labels, so these show a file's names as they are.
#pragma once

#include "viewer/viewer_state.hpp"

#include <imgui.h>

namespace burnish::viewer {

inline void show_text(std::string_view text) {
    ImGui::TextWrapped("%.*s", static_cast<int>(text.size()), text.data());
}

/// If `none` is not null, it names a first entry that stands for `no_choice`. Returns whether the user chose.
bool choose(const char* label, int& choice, const std::vector<std::string>& names,
            const char* none = nullptr);

/// Among the first `count` enumerators.
template <NamedEnum E> bool choose(const char* label, E& value, std::size_t count = enum_count<E>) {
    auto choice = static_cast<int>(value);
    const bool chosen = choose(label, choice, {names_of<E>.begin(), names_of<E>.begin() + count});
    value = static_cast<E>(choice);
    return chosen;
}

} // namespace burnish::viewer
