#include "viewer/heads_up.hpp"

#include "viewer/widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace burnish::viewer {
namespace {

/// `corner` is from (0, 0) at the picture's top left to (1, 1).
void draw_caption(const char* id, const std::string& text, const ImVec2& corner, Size area,
                  bool is_error = false) {
    const float margin = ImGui::GetFontSize();
    const glm::vec2 room = glm::vec2(area.width, area.height) - 2 * margin;
    ImGui::SetNextWindowPos({margin + corner.x * room.x, margin + corner.y * room.y}, ImGuiCond_Always,
                            corner);
    ImGui::Begin(id, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs |
                     ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PushTextWrapPos(std::max(room.x - margin, 10 * margin));
    ImGui::TextColored(is_error ? ImVec4(1, 0.45f, 0.4f, 1) : ImVec4(1, 1, 1, 1), "%s", text.c_str());
    ImGui::PopTextWrapPos();
    ImGui::End();
}

void add_help_row(std::string_view input, std::string_view effect) {
    ImGui::TableNextColumn();
    ImGui::TextColored({1, 0.75f, 0.35f, 1}, "%.*s", static_cast<int>(input.size()), input.data());
    ImGui::TableNextColumn();
    show_text(effect);
}

void add_help_rows() {
    add_help_row("drag", "turns");
    add_help_row("right drag", "pans; so does Shift drag");
    add_help_row("wheel", "zooms");
    add_help_row("click", "selects a node");
    add_help_row("F", "frames the selection, or all");
    add_help_row("Space", "plays or pauses");
    add_help_row("Left, Right", "step through the files");
    for (const Switch& each : switch_table) {
        add_help_row(std::string(1, static_cast<char>(std::toupper(*each.key))),
                     fmt::format("switches {}", each.help));
    }
    add_help_row("P", "saves the picture");
    add_help_row("Ctrl-S", "saves a copy of the model");
    add_help_row("drop", "opens files or an environment");
    add_help_row("H, F1", "show or hide this help");
    add_help_row("Escape", "closes this help, or the viewer");
}

} // namespace

void draw_message(const ViewerState& state, const std::string& activity, Size area) {
    if (!activity.empty()) {
        draw_caption("message", activity, {0, 0}, area);
    } else if (!state.message.empty()) {
        draw_caption("message", state.message, {0, 0}, area, state.is_error);
    }
    if (activity.empty() && !state.subject()) {
        draw_caption("empty", "Drop a model or a folder here.", {0.5f, 0.5f}, area);
    }
}

void draw_grid_scale(const Grid& grid, Size area) {
    draw_caption("grid", fmt::format("grid: {:g} m", grid.cell), {1, 1}, area);
}

void draw_axes(const Camera& camera, Size area) {
    const float unit = ImGui::GetFontSize();
    const glm::vec2 origin(4 * unit, static_cast<float>(area.height) - 4 * unit);
    const glm::mat3 to_view = glm::transpose(glm::mat3(camera.get_matrix()));
    std::array far_to_near{0, 1, 2};
    std::ranges::sort(far_to_near, {}, [&](int axis) { return to_view[axis].z; });
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    for (const int axis : far_to_near) {
        const glm::vec2 tip = glm::round(origin + 2.7f * unit * glm::vec2(to_view[axis].x, -to_view[axis].y));
        const glm::vec3 rgb = axis_colors.at(axis);
        const ImU32 color = ImGui::ColorConvertFloat4ToU32({rgb.r, rgb.g, rgb.b, 1});
        list.AddLine({origin.x, origin.y}, {tip.x, tip.y}, color, 0.16f * unit);
        list.AddCircleFilled({tip.x, tip.y}, 0.62f * unit, color);
        const std::string letter(1, static_cast<char>('X' + axis));
        const ImVec2 size = ImGui::CalcTextSize(letter.c_str());
        list.AddText({tip.x - std::floor(size.x / 2), tip.y - size.y / 2}, IM_COL32_BLACK, letter.c_str());
    }
}

void draw_help(bool& is_open) {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const float width = std::min(29 * ImGui::GetFontSize(), window.x);
    ImGui::SetNextWindowPos({window.x / 2, window.y / 2}, ImGuiCond_Always, {0.5f, 0.5f});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, window.y});
    ImGui::Begin("Controls", &is_open,
                 ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoCollapse);
    if (ImGui::BeginTable("controls", 2)) {
        ImGui::TableSetupColumn("input", ImGuiTableColumnFlags_WidthFixed, 6.5f * ImGui::GetFontSize());
        ImGui::TableSetupColumn("effect", ImGuiTableColumnFlags_WidthStretch);
        add_help_rows();
        ImGui::EndTable();
    }
    ImGui::End();
}

} // namespace burnish::viewer
