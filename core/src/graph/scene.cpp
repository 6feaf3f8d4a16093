#include <burnish/core/scene.hpp>

#include <burnish/core/color.hpp>
#include <burnish/core/detail/require.hpp>

#include <fmt/format.h>

namespace burnish {

Background Background::parse(std::string_view text) {
    if (text == "transparent") {
        return transparent();
    }
    if (text == "environment") {
        return environment();
    }
    try {
        return plain(parse_color(text));
    } catch (const std::invalid_argument&) {
        throw std::invalid_argument(fmt::format(
            "background must be transparent, environment, #rrggbb or a CSS colour's name, not '{}'", text));
    }
}

std::shared_ptr<Scene> Scene::create(std::string name) {
    return std::shared_ptr<Scene>(new Scene(std::move(name)));
}

Scene& Scene::set_environment(std::shared_ptr<Environment> environment) {
    surroundings_.environment = std::move(environment);
    return *this;
}

Scene& Scene::set_background(const Background& background) {
    detail::require_within("background", background.color, 0, 1);
    surroundings_.background = background;
    return *this;
}

Scene& Scene::set_background_blur(float blur) {
    surroundings_.background_blur = detail::require_within("background_blur", blur, 0, 1);
    return *this;
}

Scene& Scene::set_shadows(const ShadowSettings& shadows) {
    detail::require_between("shadow_map_size", shadows.map_size, 16, 16384);
    detail::require_within("shadow_strength", shadows.strength, 0, 1);
    detail::require_within("shadow_bias", shadows.bias, 0);
    detail::require_within("shadow_softness", shadows.softness, 0, 90);
    surroundings_.shadows = shadows;
    return *this;
}

Scene& Scene::set_shadow_casters(const std::shared_ptr<const Node>& casters) {
    surroundings_.shadows.casters = casters;
    return *this;
}

void Scene::relink(const Copies& copies) {
    if (const auto copy = copies.find(get_shadow_casters().get()); copy != copies.end()) {
        set_shadow_casters(copy->second);
    }
}

std::shared_ptr<Node> Scene::clone_own() const {
    const std::shared_ptr<Scene> copy = create();
    copy->surroundings_ = surroundings_;
    return copy;
}

} // namespace burnish
