#pragma once

#include <burnish/core/render_state.hpp>
#include <burnish/shading/pbr_material.hpp>

#include <utility>

namespace burnish::detail {

/// The override of `override_material` with `keep_shape`. It leaves the state's own material in place, which
/// still gives the alpha and the sidedness. Without a material, it cancels one from above.
class RepaintAttrib final : public RenderAttrib {
public:
    RepaintAttrib(std::shared_ptr<PbrMaterial> paint, bool with_textures)
        : material(std::move(paint)), keeps_textures(with_textures) {}

    std::string output() const override {
        return "RepaintAttrib(" + (material ? material->output() : "off") + ")";
    }

    const std::shared_ptr<PbrMaterial> material;
    const bool keeps_textures;
};

} // namespace burnish::detail
