#include "viewer/panel.hpp"

#include "viewer/widgets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace burnish::viewer {
namespace {

bool section(const char* name, bool starts_open = true) {
    return ImGui::CollapsingHeader(name, starts_open ? ImGuiTreeNodeFlags_DefaultOpen : 0);
}

template <class List, class NameOf> std::vector<std::string> names_in(const List& list, NameOf name_of) {
    std::vector<std::string> names;
    std::ranges::transform(list, std::back_inserter(names), name_of);
    return names;
}

void edit_playlist(Playlist& playlist) {
    if (playlist.size() < 2) {
        return;
    }
    for (const int step : {-1, 1}) {
        if (ImGui::ArrowButton(step < 0 ? "previous" : "next", step < 0 ? ImGuiDir_Left : ImGuiDir_Right)) {
            playlist.step(step);
        }
        ImGui::SameLine();
    }
    ImGui::Text("file %d of %d", playlist.index() + 1, playlist.size());
}

bool edit_look(ViewerState& state) {
    RenderOptions& render = state.render;
    bool edited = choose("output", render.outputs.front(), index_of(Output::FLOW));
    edited |= choose("tone mapping", render.tone_mapping);
    edited |= ImGui::SliderFloat("exposure", &render.exposure, 1 / 256.0f, 256, "%.3f",
                                 ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_NoInput);
    edited |= ImGui::Checkbox("meter the light", &render.auto_exposure);
    if (const std::shared_ptr<Environment>& environment = state.surroundings.environment) {
        float rotation = environment->get_rotation();
        edited |=
            ImGui::SliderFloat("environment", &rotation, -180, 180, "%.0f degrees", ImGuiSliderFlags_NoInput);
        environment->set_rotation(rotation);
        edited |= ImGui::Checkbox("show the environment", &state.surroundings.background.shows_environment);
    }
    return edited;
}

bool edit_choices(ViewerState& state) {
    const Model* model = state.model();
    bool edited = false;
    if (model) {
        const auto camera_name = [](const std::shared_ptr<Camera>& camera) { return camera->get_name(); };
        edited |= choose("camera", state.camera, names_in(model->get_cameras(), camera_name), "(free)");
        edited |= choose("variant", state.variant, model->get_variants(), "(default)");
        edited |= choose("animation", state.animation, names_in(model->get_animations(), &Animation::name),
                         "(none)");
    }
    const float duration =
        model && state.animation != no_choice ? model->find_animation(state.animation).duration : 10;
    edited |=
        ImGui::SliderFloat("##time", &state.render.time, 0, duration, "%.2f s", ImGuiSliderFlags_NoInput);
    ImGui::SameLine();
    if (bool plays = state.is_playing; ImGui::Checkbox("play", &plays)) {
        state.toggle_playing();
    }
    return edited;
}

/// `to_open` holds the ancestors of a new selection. Limits keep a frame quick and the stack small, whatever
/// the file.
void draw_tree(ViewerState& state, const Node& node, const std::set<const Node*>& to_open, int depth = 0) {
    constexpr int deepest = 64;
    constexpr int max_children = 1000;
    const bool is_leaf = !node.first_child_link() || depth == deepest;
    if (to_open.contains(&node)) {
        ImGui::SetNextItemOpen(true);
    }
    const ImGuiTreeNodeFlags flags = ImGuiTreeNodeFlags_OpenOnArrow | ImGuiTreeNodeFlags_SpanAvailWidth |
                                     (is_leaf ? ImGuiTreeNodeFlags_Leaf : 0) |
                                     (&node == state.selected().get() ? ImGuiTreeNodeFlags_Selected : 0) |
                                     (depth == 0 ? ImGuiTreeNodeFlags_DefaultOpen : 0);
    const std::string label =
        node.get_name().empty() ? (node.get_mesh() ? "(mesh)" : "(node)") : node.get_name();
    const bool is_open = ImGui::TreeNodeEx(&node, flags, "%s", label.c_str());
    if (ImGui::IsItemClicked() && !ImGui::IsItemToggledOpen()) {
        state.select_by_id(node.get_id());
    }
    if (!is_open) {
        return;
    }
    int count = 0;
    for (const Node* child = is_leaf ? nullptr : node.first_child_link(); child;
         child = child->next_sibling_link()) {
        if (++count <= max_children) {
            draw_tree(state, *child, to_open, depth + 1);
        }
    }
    if (count > max_children) {
        ImGui::TextDisabled("and %d more", count - max_children);
    }
    ImGui::TreePop();
}

std::string message_of(const ViewerState& state, const Playlist& playlist) {
    if (playlist.is_loading()) {
        return fmt::format("Loading {}", playlist.loading_name());
    }
    return state.subject() || !state.message.empty() ? state.message : "Drop a model or a folder here.";
}

void draw_message(const ViewerState& state, const Playlist& playlist) {
    const std::string message = message_of(state, playlist);
    if (message.empty()) {
        return;
    }
    const float margin = ImGui::GetFontSize();
    ImGui::SetNextWindowPos({margin, margin});
    ImGui::Begin("message", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs |
                     ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::PushTextWrapPos(
        std::max(static_cast<float>(state.render.size.value_or(0).width) - 3 * margin, 10 * margin));
    ImGui::TextColored(state.is_error && !playlist.is_loading() ? ImVec4(1, 0.45f, 0.4f, 1)
                                                                : ImVec4(1, 1, 1, 1),
                       "%s", message.c_str());
    ImGui::PopTextWrapPos();
    ImGui::End();
}

} // namespace

void Panel::draw(ViewerState& state, Playlist& playlist, int left, const std::string& statistics) {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({static_cast<float>(left), 0});
    ImGui::SetNextWindowSize({window.x - static_cast<float>(left), window.y});
    ImGui::Begin("panel", nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
    ImGui::PushItemWidth(-10.5f * ImGui::GetFontSize());
    edit_playlist(playlist);
    if (state.selected() && section("Material")) {
        state.is_stale |= material_editor_.draw(*state.selected());
    }
    if (section("View")) {
        state.is_stale |= edit_look(state);
        state.is_stale |= edit_choices(state);
    }
    if (state.subject() && section("Nodes")) {
        std::set<const Node*> to_open;
        if (const Node* node = state.selected().get(); std::exchange(revealed_, node) != node && node) {
            while ((node = node->parent_link())) {
                to_open.insert(node);
            }
        }
        draw_tree(state, *state.subject(), to_open);
    }
    if (section("Statistics")) {
        show_text(statistics);
    }
    if (ImGui::Button("Save a copy")) {
        state.attempt([&] { state.save(); });
    }
    ImGui::TextDisabled("F: frame   P: screenshot   Space: play");
    ImGui::PopItemWidth();
    ImGui::End();
    draw_message(state, playlist);
}

} // namespace burnish::viewer
