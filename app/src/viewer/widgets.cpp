#include "viewer/widgets.hpp"

#include <fmt/format.h>

namespace burnish::viewer {

bool choose(const char* label, int& choice, const std::vector<std::string>& names, const char* none) {
    const auto name_of = [&](int index) {
        if (index == no_choice) {
            return std::string(none);
        }
        return names[index].empty() ? fmt::format("number {}", index) : names[index];
    };
    if (names.empty() || !ImGui::BeginCombo(label, name_of(choice).c_str())) {
        return false;
    }
    const int before = choice;
    for (int index = none ? no_choice : 0; index < std::ssize(names); ++index) {
        ImGui::PushID(index);
        if (ImGui::Selectable("", index == before)) {
            choice = index;
        }
        ImGui::SameLine();
        ImGui::TextUnformatted(name_of(index).c_str());
        ImGui::PopID();
    }
    ImGui::EndCombo();
    return choice != before;
}

} // namespace burnish::viewer
