#pragma once

#include <burnish/render/detail/screen.hpp>

#include <imgui.h>

namespace burnish::viewer {

/// Joins Dear ImGui to a `Screen`. Its own back ends would link GLFW and OpenGL.
class Gui {
public:
    /// `scale` is pixels for each point.
    explicit Gui(float scale);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    float scale() const { return scale_; }

    void begin(const Input& input, Size size, float seconds);
    /// Adds what has been drawn since `begin`.
    void end(std::vector<detail::UiDrawCommand>& commands);

private:
    float scale_;
    ImGuiContext* before_ = ImGui::GetCurrentContext();
    ImGuiContext* context_ = ImGui::CreateContext();
    Image font_;
};

/// It must live until the frame's end.
inline ImTextureID texture_id(Image& image) { return &image; }

} // namespace burnish::viewer
