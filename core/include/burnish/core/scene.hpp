#pragma once

#include <burnish/core/environment.hpp>
#include <burnish/core/node.hpp>

#include <memory>
#include <string_view>

namespace burnish {

/// What shows where nothing is drawn.
struct Background {
    /// Linear, with straight alpha. It is neither exposed nor tone mapped.
    glm::vec4 color{0};
    /// Shows the scene's environment instead.
    bool shows_environment = false;

    static Background transparent() { return {}; }
    static Background plain(const glm::vec4& color) { return {.color = color}; }
    static Background environment() { return {.color = {0, 0, 0, 1}, .shows_environment = true}; }

    /// Takes "transparent", "environment", "#rrggbb" or "#rrggbbaa".
    static Background parse(std::string_view text);

    bool operator==(const Background&) const = default;
};

/// What lies around the nodes of a scene.
struct Surroundings {
    std::shared_ptr<Environment> environment = Environment::studio(); ///< Null for darkness.
    Background background{};
};

/// The root of what is rendered. A new one is lit by the studio, on a transparent background.
class Scene final : public Node {
public:
    static std::shared_ptr<Scene> create(std::string name = {});

    const Surroundings& get_surroundings() const { return surroundings_; }

    const std::shared_ptr<Environment>& get_environment() const { return surroundings_.environment; }
    Scene& set_environment(std::shared_ptr<Environment> environment);
    const Background& get_background() const { return surroundings_.background; }
    Scene& set_background(const Background& background);

private:
    explicit Scene(std::string name) : Node(std::move(name)) {}
    std::shared_ptr<Node> clone_own() const override;

    Surroundings surroundings_;
};

} // namespace burnish
