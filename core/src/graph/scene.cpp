#include <burnish/core/scene.hpp>

#include <burnish/core/color.hpp>
#include <burnish/core/detail/require.hpp>

#include <fmt/core.h>

namespace burnish {

Background Background::parse(std::string_view text) {
    if (text == "transparent") {
        return transparent();
    }
    if (text == "environment") {
        return environment();
    }
    if (!text.starts_with('#')) {
        throw std::invalid_argument(
            fmt::format("background must be transparent, environment or #rrggbb, not '{}'", text));
    }
    return plain(parse_color(text));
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

std::shared_ptr<Node> Scene::clone_own() const {
    const std::shared_ptr<Scene> copy = create();
    copy->surroundings_ = surroundings_;
    return copy;
}

} // namespace burnish
