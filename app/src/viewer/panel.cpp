#include "viewer/panel.hpp"

#include "viewer/widgets.hpp"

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

bool edit_look(Stage& stage) {
    RenderOptions& render = stage.render;
    bool edited = choose("output", render.outputs.front());
    edited |= choose("tone mapping", render.tone_mapping);
    edited |= ImGui::SliderFloat("exposure", &render.exposure, 1 / 256.0f, 256, "%.3f",
                                 ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_NoInput);
    edited |= ImGui::Checkbox("meter the light", &render.auto_exposure);
    if (const std::shared_ptr<Environment>& environment = stage.surroundings.environment) {
        float rotation = environment->get_rotation();
        edited |=
            ImGui::SliderFloat("environment", &rotation, -180, 180, "%.0f degrees", ImGuiSliderFlags_NoInput);
        environment->set_rotation(rotation);
        edited |= ImGui::Checkbox("show the environment", &stage.surroundings.background.shows_environment);
    }
    return edited;
}

bool edit_choices(Stage& stage) {
    const Model* model = stage.model();
    bool edited = false;
    if (model) {
        const auto camera_name = [](const std::shared_ptr<Camera>& camera) { return camera->get_name(); };
        edited |= choose("camera", stage.camera, names_in(model->get_cameras(), camera_name), "(free)");
        edited |= choose("variant", stage.variant, model->get_variants(), "(default)");
        edited |= choose("animation", stage.animation, names_in(model->get_animations(), &Animation::name),
                         "(none)");
    }
    const float duration =
        model && stage.animation != no_choice ? model->find_animation(stage.animation).duration : 10;
    edited |=
        ImGui::SliderFloat("##time", &stage.render.time, 0, duration, "%.2f s", ImGuiSliderFlags_NoInput);
    ImGui::SameLine();
    edited |= ImGui::Checkbox("play", &stage.is_playing);
    return edited;
}

/// `to_open` holds the ancestors of a new selection. Limits keep a frame quick and the stack small, whatever
/// the file.
void draw_tree(Stage& stage, const Node& node, const std::set<const Node*>& to_open, int depth = 0) {
    constexpr int deepest = 64;
    constexpr int most_children = 1000;
    const bool is_leaf = !node.first_child_link() || depth == deepest;
    if (to_open.contains(&node)) {
        ImGui::SetNextItemOpen(true);
    }
    const ImGuiTreeNodeFlags flags = ImGuiTreeNodeFlags_OpenOnArrow | ImGuiTreeNodeFlags_SpanAvailWidth |
                                     (is_leaf ? ImGuiTreeNodeFlags_Leaf : 0) |
                                     (&node == stage.selected().get() ? ImGuiTreeNodeFlags_Selected : 0) |
                                     (depth == 0 ? ImGuiTreeNodeFlags_DefaultOpen : 0);
    const std::string label =
        node.get_name().empty() ? (node.get_mesh() ? "(mesh)" : "(node)") : node.get_name();
    const bool is_open = ImGui::TreeNodeEx(&node, flags, "%s", label.c_str());
    if (ImGui::IsItemClicked() && !ImGui::IsItemToggledOpen()) {
        stage.select_by_id(node.get_id());
    }
    if (!is_open) {
        return;
    }
    int count = 0;
    for (const Node* child = is_leaf ? nullptr : node.first_child_link(); child;
         child = child->next_sibling_link()) {
        if (++count <= most_children) {
            draw_tree(stage, *child, to_open, depth + 1);
        }
    }
    if (count > most_children) {
        ImGui::TextDisabled("and %d more", count - most_children);
    }
    ImGui::TreePop();
}

void draw_message(const Stage& stage) {
    if (stage.message.empty()) {
        return;
    }
    const float margin = ImGui::GetFontSize();
    ImGui::SetNextWindowPos({margin, margin});
    ImGui::Begin("message", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs |
                     ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::PushTextWrapPos(
        std::max(static_cast<float>(stage.render.size.value_or(0).width) - 3 * margin, 10 * margin));
    ImGui::TextColored(stage.is_error ? ImVec4(1, 0.45f, 0.4f, 1) : ImVec4(1, 1, 1, 1), "%s",
                       stage.message.c_str());
    ImGui::PopTextWrapPos();
    ImGui::End();
}

} // namespace

void Panel::draw(Stage& stage, int left, const std::string& statistics) {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({static_cast<float>(left), 0});
    ImGui::SetNextWindowSize({window.x - static_cast<float>(left), window.y});
    ImGui::Begin("panel", nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
    ImGui::PushItemWidth(-10.5f * ImGui::GetFontSize());
    if (stage.selected() && section("Material")) {
        stage.is_stale |= material_editor_.draw(*stage.selected());
    }
    if (section("View")) {
        stage.is_stale |= edit_look(stage);
        stage.is_stale |= edit_choices(stage);
    }
    if (section("Nodes")) {
        std::set<const Node*> to_open;
        if (const Node* node = stage.selected().get(); std::exchange(revealed_, node) != node && node) {
            while ((node = node->parent_link())) {
                to_open.insert(node);
            }
        }
        draw_tree(stage, *stage.subject(), to_open);
    }
    if (section("Statistics")) {
        show_text(statistics);
    }
    if (ImGui::Button("Save a copy")) {
        stage.attempt([&] { stage.save(); });
    }
    ImGui::TextDisabled("F: frame   P: screenshot   Space: play");
    ImGui::PopItemWidth();
    ImGui::End();
    draw_message(stage);
}

} // namespace burnish::viewer
