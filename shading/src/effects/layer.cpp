// A layer is the expression of a material, mixed into each field of the surface.
#include "defines.hpp"
#include "effects/term.hpp"

#include <burnish/core/detail/require.hpp>
#include <burnish/shading/appearance.hpp>
#include <burnish/shading/pbr_material_attrib.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace burnish {
namespace {

using expr::Expr;
using expr::glsl;

class Layer {
public:
    explicit Layer(const RenderState& state) : look_(Appearance::of(state)) {
        const auto attrib = state.get_attrib<PbrMaterialAttrib>();
        material_ = attrib ? attrib->get_material() : PbrMaterial::create();
        detail::require(
            material_->get_shading_model() != ShadingModel::UNLIT && !material_->get_volume() &&
                !material_->get_specular_glossiness() && look_.effects.empty(),
            "a layer cannot be unlit, or have a volume, the specular-glossiness workflow or effects");
    }

    EffectSource over(const Expr& mask, float opacity) const {
        const Expr color = factor("base_color") * map(StageMode::MODULATE) * look_.color_scale;
        Expr share = mask.swizzle("r") * expr::param("opacity", opacity);
        if (material_->get_alpha_mode() == AlphaMode::BLEND) {
            share = share * color.swizzle("a");
        } else if (material_->get_alpha_mode() == AlphaMode::MASK) {
            share = share *
                    glsl("step(cutoff.r, color.a)", {{"cutoff", factor("alpha_cutoff")}, {"color", color}});
        }
        share = glsl("layer_share = saturate(share.r)", {{"share", share}});

        expr::Inputs fields = core_fields(color);
        add_lobe_fields(fields);
        for (auto& [name, value] : fields) {
            value = mix(glsl("s." + name), value, share);
        }
        EffectSource source = expr::compile(fields);
        source.functions = "float layer_share;";
        source.surface += fade_other_lobes();
        return source;
    }

private:
    Expr factor(std::string_view name, std::optional<LobeKind> lobe = {}) const {
        const std::shared_ptr<FactorSet> owner =
            lobe ? std::shared_ptr<FactorSet>(material_->get_lobe(*lobe)) : material_;
        const glm::dvec4 value = owner->get_factor(name);
        const int width = owner->describe_factor(name).width;
        const auto type = static_cast<detail::ParamType>(width == 1 ? 0 : width + 1);
        return Expr(expr::Term{
            .code = "$",
            .param = Param{.name = lobe ? fmt::format("{}_{}", to_string(*lobe), name) : std::string(name),
                           .value = detail::make_param_value(type, {&value.x, &value.x + width}),
                           .follows = owner,
                           .factor = std::string(name)}});
    }

    const Map* find(StageMode mode) const {
        const auto found = std::ranges::find(look_.maps, mode, [](const Map& map) { return map.stage.mode; });
        return found == look_.maps.end() ? nullptr : &*found;
    }

    /// White if there is none.
    Expr map(StageMode mode, std::string_view swizzle = "rgba") const {
        const Map* found = find(mode);
        if (!found) {
            return glsl("1.0");
        }
        const int* set = std::get_if<int>(&found->stage.texcoord);
        detail::require(set != nullptr, "a layer's maps must give their UV set by its number");
        Expr at = expr::uv(*set);
        if (const std::optional<glm::mat3>& matrix = found->uv_matrix) {
            at = glsl("u.xy * at.x + v.xy * at.y + shift.xy",
                      {{"at", at}, {"u", (*matrix)[0]}, {"v", (*matrix)[1]}, {"shift", (*matrix)[2]}});
        }
        return expr::sample(found->texture, at).swizzle(swizzle);
    }

    Expr normal(StageMode mode, const Expr& scale) const {
        return find(mode) ? expr::mapped_normal(map(mode), scale) : glsl("s.smooth_normal");
    }

    expr::Inputs core_fields(const Expr& color) const {
        using enum StageMode;
        const Expr f90 = factor("specular_factor") * map(SPECULAR, "a");
        return {{"base_color", glsl("vec4(color.rgb, s.base_color.a)", {{"color", color}})},
                {"metallic", factor("metallic") * map(METALLIC_ROUGHNESS, "b")},
                {"roughness", factor("roughness") * map(METALLIC_ROUGHNESS, "g")},
                {"f90", f90},
                {"f0", f90 * glsl("min(square((ior.r - 1.0) / (ior.r + 1.0)) * tint.rgb, 1.0)",
                                  {{"ior", factor("ior")},
                                   {"tint", factor("specular_color") * map(SPECULAR_COLOR)}})},
                {"emission", factor("emissive") * factor("emissive_strength") * map(EMISSION)},
                {"occlusion", mix(glsl("1.0"), map(OCCLUSION, "r"), factor("occlusion_strength"))},
                {"normal", normal(NORMAL, factor("normal_scale"))}};
    }

    void add_lobe_fields(expr::Inputs& fields) const {
        using enum StageMode;
        if (const LobeKind lobe = LobeKind::CLEARCOAT; material_->get_lobe(lobe)) {
            fields.insert({{"clearcoat", factor("factor", lobe) * map(CLEARCOAT, "r")},
                           {"clearcoat_roughness", factor("roughness", lobe) * map(CLEARCOAT_ROUGHNESS, "g")},
                           {"clearcoat_normal", normal(CLEARCOAT_NORMAL, factor("normal_scale", lobe))}});
        }
        if (const LobeKind lobe = LobeKind::SHEEN; material_->get_lobe(lobe)) {
            fields.insert({{"sheen_color", factor("color", lobe) * map(SHEEN_COLOR)},
                           {"sheen_roughness", factor("roughness", lobe) * map(SHEEN_ROUGHNESS, "a")}});
        }
        if (const LobeKind lobe = LobeKind::TRANSMISSION; material_->get_lobe(lobe)) {
            fields.emplace("transmission", factor("factor", lobe) * map(TRANSMISSION, "r"));
        }
        if (const LobeKind lobe = LobeKind::IRIDESCENCE; material_->get_lobe(lobe)) {
            fields.insert(
                {{"iridescence", factor("factor", lobe) * map(IRIDESCENCE, "r")},
                 {"film_thickness", mix(factor("thickness_minimum", lobe), factor("thickness_maximum", lobe),
                                        map(IRIDESCENCE_THICKNESS, "g"))}});
        }
        if (const LobeKind lobe = LobeKind::ANISOTROPY; material_->get_lobe(lobe)) {
            fields.emplace("anisotropy", factor("strength", lobe) * map(ANISOTROPY, "b"));
        }
        if (const LobeKind lobe = LobeKind::DIFFUSE_TRANSMISSION; material_->get_lobe(lobe)) {
            fields.insert(
                {{"diffuse_transmission", factor("factor", lobe) * map(DIFFUSE_TRANSMISSION, "a")},
                 {"diffuse_transmission_color", factor("color", lobe) * map(DIFFUSE_TRANSMISSION_COLOR)}});
        }
    }

    /// What lies below may have lobes that this layer lacks, and covers.
    std::string fade_other_lobes() const {
        using enum LobeKind;
        std::string text;
        for (const LobeKind lobe :
             {CLEARCOAT, SHEEN, TRANSMISSION, IRIDESCENCE, ANISOTROPY, DIFFUSE_TRANSMISSION}) {
            if (!material_->get_lobe(lobe)) {
                text += fmt::format("#ifdef {}\ns.{} *= 1.0 - layer_share;\n#endif\n",
                                    macro_name("lobe", to_string(lobe)),
                                    lobe == SHEEN ? "sheen_color" : to_string(lobe));
            }
        }
        return text;
    }

    Appearance look_;
    std::shared_ptr<PbrMaterial> material_;
};

} // namespace

std::shared_ptr<Effect> layer(const RenderState& state, const Expr& mask, float opacity) {
    return Effect::create("layer", Layer(state).over(mask, opacity));
}

} // namespace burnish
