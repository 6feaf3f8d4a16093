#include "viewer/panel.hpp"

#include "viewer/widgets.hpp"

#include <algorithm>
#include <set>

namespace burnish::viewer {
namespace {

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

void edit_switches(ViewerState& state) {
    constexpr std::size_t columns = 3;
    for (std::size_t i = 0; i < switch_table.size(); ++i) {
        const Switch& each = switch_table.at(i);
        if (i % columns > 0) {
            ImGui::SameLine(static_cast<float>(i % columns) * 7 * ImGui::GetFontSize());
        }
        if (bool is_on = state.switches().*each.value; ImGui::Checkbox(each.label, &is_on)) {
            state.attempt([&] { state.toggle(each); });
        }
    }
}

void edit_time(ViewerState& state) {
    const float duration =
        state.animation != no_choice ? state.model()->find_animation(state.animation).duration : 10;
    if (bool plays = state.is_playing; ImGui::Checkbox("play", &plays)) {
        state.toggle_playing();
    }
    ImGui::SameLine(7 * ImGui::GetFontSize());
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    state.is_stale |=
        ImGui::SliderFloat("##time", &state.render.time, 0, duration, "%.2f s", ImGuiSliderFlags_NoInput);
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

void draw_view(ViewerState& state, const std::string& statistics) {
    state.is_stale |= edit_choices(state);
    state.is_stale |= edit_look(state);
    if (float angle = state.crease_angle();
        state.switches().edges &&
        ImGui::SliderFloat("crease angle", &angle, 0, 180, angle == 0 ? "all edges" : "%.0f degrees",
                           ImGuiSliderFlags_NoInput)) {
        state.attempt([&] { state.set_crease_angle(std::round(angle)); });
    }
    if (state.subject()) {
        ImGui::Separator();
        show_text(statistics);
    }
}

} // namespace

void Panel::draw_material(ViewerState& state) {
    if (state.selected()) {
        state.is_stale |= material_editor_.draw(*state.selected());
    } else {
        show_text("Click a node to edit its material.");
    }
}

void Panel::draw_nodes(ViewerState& state) {
    std::set<const Node*> to_open;
    if (const Node* node = state.selected().get(); std::exchange(revealed_, node) != node && node) {
        while ((node = node->parent_link())) {
            to_open.insert(node);
        }
    }
    if (state.subject()) {
        draw_tree(state, *state.subject(), to_open);
    }
}

void Panel::draw_tab(Tab tab, const char* name, const std::function<void()>& contents) {
    if (!ImGui::BeginTabItem(name, nullptr, to_open_ == tab ? ImGuiTabItemFlags_SetSelected : 0)) {
        return;
    }
    // In a window too low for three rows, the whole panel scrolls.
    const float height = std::max(ImGui::GetContentRegionAvail().y, 3 * ImGui::GetFrameHeightWithSpacing());
    ImGui::BeginChild("contents", {0, height}, false,
                      tab == Tab::NODES ? ImGuiWindowFlags_HorizontalScrollbar : 0);
    ImGui::PushItemWidth(-11.5f * ImGui::GetFontSize());
    contents();
    ImGui::PopItemWidth();
    ImGui::EndChild();
    ImGui::EndTabItem();
}

void Panel::draw(ViewerState& state, Playlist& playlist, int left, const std::string& statistics) {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({static_cast<float>(left), 0});
    ImGui::SetNextWindowSize({window.x - static_cast<float>(left), window.y});
    ImGui::Begin("panel", nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoBringToFrontOnFocus);
    edit_playlist(playlist);
    edit_switches(state);
    edit_time(state);
    if (ImGui::Button("Frame")) {
        state.attempt([&] { state.frame(); });
    }
    ImGui::SameLine();
    if (ImGui::Button("Save a copy")) {
        state.attempt([&] { state.save(); });
    }
    ImGui::SameLine();
    shows_help ^= ImGui::Button("Help");
    if (ImGui::BeginTabBar("tabs")) {
        draw_tab(Tab::VIEW, "View", [&] { draw_view(state, statistics); });
        draw_tab(Tab::MATERIAL, "Material", [&] { draw_material(state); });
        draw_tab(Tab::NODES, "Nodes", [&] { draw_nodes(state); });
        ImGui::EndTabBar();
    }
    to_open_.reset();
    ImGui::End();
}

} // namespace burnish::viewer
