#pragma once

#include <burnish/core/environment.hpp>
#include <burnish/core/node.hpp>
#include <burnish/core/texture.hpp>

#include <memory>
#include <string_view>

namespace burnish {

/// What shows where nothing is drawn.
struct Background {
    /// Linear, with straight alpha. It is neither exposed nor tone mapped.
    glm::vec4 color{0};
    /// Shows the scene's environment instead.
    bool shows_environment = false;
    /// Shows this instead, exactly as given. It is scaled to fill the picture, and cut off evenly.
    std::shared_ptr<Texture> image{};

    static Background transparent() { return {}; }
    static Background plain(const glm::vec4& color) { return {.color = color}; }
    static Background environment() { return {.color = {0, 0, 0, 1}, .shows_environment = true}; }
    static Background photograph(std::shared_ptr<Texture> image) {
        return {.color = {0, 0, 0, 1}, .image = std::move(image)};
    }

    /// Takes "transparent", "environment", or a colour as `parse_color` does.
    static Background parse(std::string_view text);

    bool operator==(const Background&) const = default;
};

/// For the lights whose `casts_shadow` is true, and at the best quality for the environment.
struct ShadowSettings {
    bool enabled = true;
    int map_size = 2048; ///< Texels a side. It is halved as far as is needed to hold all maps in 512 MB.
    float strength = 1;  ///< The share of a light that its shadow takes away.
    float bias = 1;      ///< Scales the normal-offset bias, in texels, that prevents shadow acne.
    float softness = 2;  ///< How wide each light is, in degrees as the casters see it. For the best quality.
    std::weak_ptr<const Node> casters{}; ///< If it is set and alive, only this subtree casts.
};

/// What lies around the nodes of a scene.
struct Surroundings {
    std::shared_ptr<Environment> environment = Environment::studio(); ///< Null for darkness.
    Background background{};
    float background_blur = 0; ///< The roughness, from 0 to 1, of an environment that is shown.
    ShadowSettings shadows{};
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
    float get_background_blur() const { return surroundings_.background_blur; }
    Scene& set_background_blur(float blur);

    const ShadowSettings& get_shadows() const { return surroundings_.shadows; }
    Scene& set_shadows(const ShadowSettings& shadows);
    std::shared_ptr<const Node> get_shadow_casters() const { return surroundings_.shadows.casters.lock(); }
    Scene& set_shadow_casters(const std::shared_ptr<const Node>& casters);

private:
    explicit Scene(std::string name) : Node(std::move(name)) {}
    std::shared_ptr<Node> clone_own() const override;
    void relink(const Copies& copies) override;

    Surroundings surroundings_;
};

} // namespace burnish
