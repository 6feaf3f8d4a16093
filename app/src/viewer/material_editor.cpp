#include "viewer/material_editor.hpp"

#include "viewer/gui.hpp"
#include "viewer/widgets.hpp"

#include <burnish/core/color.hpp>
#include <burnish/shading/appearance.hpp>
#include <burnish/shading/pbr_material_attrib.hpp>

#include <fmt/core.h>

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

bool edit_value(const Factor& factor, glm::vec4& value) {
    const std::string label(factor.name);
    const ImGuiColorEditFlags flags =
        ImGuiColorEditFlags_Float | (factor.high > 1 ? ImGuiColorEditFlags_HDR : 0);
    if (factor.width > 1) {
        return (factor.width == 3 ? ImGui::ColorEdit3 : ImGui::ColorEdit4)(label.c_str(), &value.x, flags);
    }
    if (factor.high - factor.low <= 1) {
        return ImGui::SliderFloat(label.c_str(), &value.x, factor.low, factor.high, "%.3f",
                                  ImGuiSliderFlags_NoInput);
    }
    return ImGui::DragFloat(label.c_str(), &value.x, 0.005f * std::max(std::abs(value.x), 1.0f), 0, 0, "%.3g",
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
