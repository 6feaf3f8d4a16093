#pragma once

#include <burnish/render/detail/screen.hpp>

#include <imgui.h>

namespace burnish::viewer {

/// A Dear ImGui back end for `Screen`. The stock ones would link GLFW and OpenGL.
class Gui {
public:
    /// `scale` is pixels for each point.
    explicit Gui(float scale);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    float scale() const { return scale_; }

    void begin(const Input& input, Size size, float seconds);
    /// Appends the draw commands for the widgets since `begin`.
    void end(std::vector<detail::UiDrawCommand>& commands);

private:
    float scale_;
    ImGuiContext* before_ = ImGui::GetCurrentContext();
    ImGuiContext* context_ = ImGui::CreateContext();
    Image font_;
};

/// The image must live until the end of the frame.
inline ImTextureID texture_id(Image& image) { return &image; }

} // namespace burnish::viewer
