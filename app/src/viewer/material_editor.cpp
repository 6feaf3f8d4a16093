#include "viewer/material_editor.hpp"

#include "viewer/gui.hpp"
#include "viewer/widgets.hpp"

#include <burnish/core/color.hpp>
#include <burnish/shading/appearance.hpp>
#include <burnish/shading/pbr_material_attrib.hpp>

#include <fmt/format.h>

namespace burnish::viewer {
namespace {

Image make_thumbnail(const Image& image) {
    constexpr int side = 96;
    Image small(side, 4, PixelType::UINT8);
    const std::span<std::uint8_t> values = small.values<std::uint8_t>();
    with_value_type(image.get_type(), [&]<class T>(T) {
        for (int i = 0; i < std::ssize(values); ++i) {
            const auto value =
                static_cast<float>(image.at<T>(i / 4 % side * image.get_size().width / side,
                                               i / 4 / side * image.get_size().height / side, i % 4));
            const float shown = std::is_integral_v<T>
                                    ? value / static_cast<float>(std::numeric_limits<T>::max())
                                    : linear_to_srgb(std::clamp(value, 0.0f, 1.0f));
            values[i] = static_cast<std::uint8_t>(std::lround(255 * shown));
        }
    });
    return small;
}

/// ImGui's colour widgets take sRGB from 0 to 1, so a brighter colour is shown scaled down by its peak.
bool pick_color(const char* label, glm::vec4& color, bool has_alpha) {
    const float peak = std::max({color.r, color.g, color.b, 1.0f});
    glm::vec4 srgb = color;
    for (int channel = 0; channel < 3; ++channel) {
        srgb[channel] = linear_to_srgb(color[channel] / peak);
    }
    const ImGuiColorEditFlags flags =
        ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop |
        (has_alpha ? ImGuiColorEditFlags_AlphaPreviewHalf : ImGuiColorEditFlags_NoAlpha);
    if (ImGui::ColorButton(label, {srgb.r, srgb.g, srgb.b, srgb.a}, flags, {ImGui::CalcItemWidth(), 0})) {
        ImGui::OpenPopup(label);
    }
    ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
    ImGui::TextUnformatted(label);
    if (!ImGui::BeginPopup(label)) {
        return false;
    }
    ImGui::SetNextItemWidth(16 * ImGui::GetFontSize());
    const bool edited =
        ImGui::ColorPicker4("##picker", &srgb.r,
                            flags | ImGuiColorEditFlags_AlphaBar | ImGuiColorEditFlags_NoInputs |
                                ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoOptions);
    ImGui::EndPopup();
    if (edited) {
        color = {peak * glm::vec3(srgb_to_linear(srgb.r), srgb_to_linear(srgb.g), srgb_to_linear(srgb.b)),
                 srgb.a};
    }
    return edited;
}

/// The linear values have a whole row below the swatch, since four do not fit beside a label.
bool edit_color(const char* label, glm::vec4& color, int channels) {
    ImGui::PushID(label);
    bool edited = pick_color(label, color, channels == 4);
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    edited |= ImGui::DragScalarN("##linear", ImGuiDataType_Float, &color.r, channels, 0.004f, nullptr,
                                 nullptr, "%.3g", ImGuiSliderFlags_NoInput);
    ImGui::PopID();
    return edited;
}

bool edit_value(const Factor& factor, glm::vec4& value) {
    const std::string label(factor.name);
    if (factor.width > 1) {
        return edit_color(label.c_str(), value, factor.width);
    }
    if (factor.high - factor.low <= 1) {
        return ImGui::SliderFloat(label.c_str(), &value.x, factor.low, factor.high, "%.3f",
                                  ImGuiSliderFlags_NoInput);
    }
    return ImGui::DragFloat(label.c_str(), &value.x, 0.005f * std::max(std::abs(value.x), 1.0f), 0, 0, "%.4g",
                            ImGuiSliderFlags_NoInput);
}

bool edit_factors(FactorSet& owner) {
    bool edited = false;
    ImGui::PushID(&owner);
    for (const Factor& factor : owner.get_factors()) {
        if (glm::vec4 value = owner.get_factor(factor.name); edit_value(factor, value)) {
            owner.set_factor(factor.name, factor.clamp(value));
            edited = true;
        }
    }
    ImGui::PopID();
    return edited;
}

bool edit_modes(PbrMaterial& material) {
    AlphaMode alpha_mode = material.get_alpha_mode();
    ShadingModel model = material.get_shading_model();
    bool double_sided = material.get_double_sided();
    bool edited = choose("alpha_mode", alpha_mode);
    edited |= choose("shading_model", model);
    edited |= ImGui::Checkbox("double_sided", &double_sided);
    material.set_alpha_mode(alpha_mode).set_shading_model(model).set_double_sided(double_sided);
    return edited;
}

} // namespace

bool MaterialEditor::draw(const Node& node) {
    const RenderState state = node.get_net_state();
    const auto attrib = state.get_attrib<PbrMaterialAttrib>();
    if (!attrib) {
        show_text("This node has no material.");
        return false;
    }
    PbrMaterial& material = *attrib->get_material();
    show_text(material.get_name().empty() ? "(unnamed)" : material.get_name());
    bool edited = edit_factors(material);
    edited |= edit_modes(material);
    for (const LobeKind kind : enumerators<LobeKind>()) {
        if (const std::shared_ptr<Lobe>& lobe = material.get_lobe(kind)) {
            ImGui::Separator();
            show_text(to_string(kind));
            edited |= edit_factors(*lobe);
        }
    }
    draw_maps(state);
    return edited;
}

void MaterialEditor::draw_maps(const RenderState& state) {
    auto earlier = std::exchange(thumbnails_, {});
    const float side = 3 * ImGui::GetFontSize();
    for (const Map& map : Appearance::of(state).maps) {
        const std::shared_ptr<const TextureImage>& image = map.texture->get_image();
        thumbnails_.insert(earlier.extract(image));
        Image& thumbnail = thumbnails_[image];
        if (thumbnail.empty()) {
            thumbnail = make_thumbnail(image->get_pixels());
        }
        ImGui::Image(texture_id(thumbnail), {side, side});
        ImGui::SameLine();
        const Size size = map.texture->get_size();
        show_text(fmt::format("{}\n{}x{}", to_string(map.stage.mode), size.width, size.height));
    }
}

} // namespace burnish::viewer
