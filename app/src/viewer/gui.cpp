#include "viewer/gui.hpp"

#include <algorithm>
#include <cstring>

namespace burnish::viewer {

Gui::Gui(float scale) : scale_(scale) {
    ImGui::SetCurrentContext(context_);
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = io.LogFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    ImGui::GetStyle().ScaleAllSizes(scale);
    ImGui::GetStyle().Colors[ImGuiCol_WindowBg] = {0.1f, 0.1f, 0.11f, 1};

    ImFontConfig font;
    font.SizePixels = 13 * scale;
    font.OversampleH = 1;
    font.PixelSnapH = true;
    io.Fonts->AddFontDefault(&font);
    unsigned char* pixels = nullptr;
    Size size;
    io.Fonts->GetTexDataAsRGBA32(&pixels, &size.width, &size.height);
    font_ = Image(size, 4, PixelType::UINT8);
    std::memcpy(font_.bytes().data(), pixels, font_.bytes().size());
    io.Fonts->SetTexID(texture_id(font_));
}

Gui::~Gui() {
    ImGui::DestroyContext(context_);
    ImGui::SetCurrentContext(before_);
}

void Gui::begin(const Input& input, Size size, float seconds) {
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(size.width), static_cast<float>(size.height)};
    io.DeltaTime = std::max(seconds, 1e-4f);
    io.MousePos = {input.mouse.x, input.mouse.y};
    io.MouseDown[0] = input.keys.contains("mouse_left");
    io.MouseDown[1] = input.keys.contains("mouse_right");
    io.MouseDown[2] = input.keys.contains("mouse_middle");
    io.MouseWheel = input.scroll;
    ImGui::NewFrame();
}

void Gui::end(std::vector<detail::UiDrawCommand>& commands) {
    ImGui::Render();
    const ImDrawData& data = *ImGui::GetDrawData();
    for (int number = 0; number < data.CmdListsCount; ++number) {
        const ImDrawList* list = data.CmdLists[number];
        for (const ImDrawCmd& source : list->CmdBuffer) {
            const ImVec4& clip = source.ClipRect;
            detail::UiDrawCommand command{*static_cast<const Image*>(source.TextureId),
                                          {clip.x, clip.y, clip.z, clip.w}};
            for (const ImDrawIdx index :
                 std::span(list->IdxBuffer.Data + source.IdxOffset, source.ElemCount)) {
                const ImDrawVert& vertex = list->VtxBuffer.Data[source.VtxOffset + index];
                command.triangles.push_back(
                    {{vertex.pos.x, vertex.pos.y}, {vertex.uv.x, vertex.uv.y}, vertex.col});
            }
            commands.push_back(std::move(command));
        }
    }
}

} // namespace burnish::viewer
