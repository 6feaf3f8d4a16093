// Scenes, with their backgrounds and shadows.
#include "node_keywords.hpp"

namespace burnish::python {
namespace {

Hinted<"numpy.typing.NDArray[numpy.float32] | str | burnish.Texture | None">
get_background(const Scene& scene) {
    const Background& background = scene.get_background();
    if (background.shows_environment) {
        return {py::str("environment")};
    }
    if (background.image) {
        return {py::cast(background.image)};
    }
    return {background == Background::transparent() ? py::none() : py::cast(background.color)};
}

template <class Value>
void def_shadow_setting(Class<Scene, Node>& scene, const char* name, Value ShadowSettings::* member,
                        const char* doc) {
    def_parameter<Value>(
        scene, name, [member](const Scene& self) { return self.get_shadows().*member; },
        [member](Scene& self, Value value) {
            ShadowSettings settings = self.get_shadows();
            settings.*member = value;
            self.set_shadows(settings);
        },
        doc);
}

void bind_shadows(py::module_& module, Class<Scene, Node>& scene) {
    def_shadow_setting(scene, "shadows", &ShadowSettings::enabled,
                       "False turns all shadows off, the environment's too.");
    def_shadow_setting(scene, "shadow_map_size", &ShadowSettings::map_size, "Texels a side.");
    def_shadow_setting(scene, "shadow_strength", &ShadowSettings::strength,
                       "The share of a light that its shadow takes away.");
    def_shadow_setting(scene, "shadow_bias", &ShadowSettings::bias,
                       "Scales how far a surface is lifted to keep it from shadowing itself.");
    def_shadow_setting(scene, "shadow_softness", &ShadowSettings::softness,
                       "How wide each light is, in degrees, at the best quality.");
    def_parameter<Maybe<Node>>(
        scene, "shadow_casters",
        [](const Scene& self) { return maybe(std::const_pointer_cast<Node>(self.get_shadow_casters())); },
        [](Scene& self, const Maybe<Node>& casters) { self.set_shadow_casters(casters.value_or(nullptr)); },
        "The one subtree that casts shadows, or None for all.");

    Class<ShadowCatcher, Node> catcher(
        module, "ShadowCatcher",
        "A ground that shows only the shadow on it. The best quality traces the environment's shadow. "
        "Below that, the red of its mesh's vertex colours says how much of the environment's light arrives.");
    with_node_keywords<float, std::string>(as_constructor(catcher), &ShadowCatcher::create, "size"_a = 10.0,
                                           py::kw_only(), "name"_a = "");
}

} // namespace

Background read_background(py::handle source) {
    if (source.is_none()) {
        return Background::transparent();
    }
    if (py::isinstance<py::str>(source)) {
        return Background::parse(source.cast<std::string>());
    }
    if (py::isinstance<Texture>(source)) {
        return Background::photograph(source.cast<std::shared_ptr<Texture>>());
    }
    glm::vec4 color(0);
    if (!read_color(source, floats_in(color))) {
        throw py::type_error("background must be None, a colour, a Texture or 'environment'");
    }
    return Background::plain(color);
}

void bind_scenes(py::module_& module) {
    Class<Scene, Node> scene(
        module, "Scene",
        "The root of what is rendered. A new one is lit by the studio, on a transparent background.");
    with_node_keywords<std::string, Hinted<"burnish.Environment | None | types.EllipsisType">,
                       BackgroundArgument>(
        as_constructor(scene),
        [](std::string name, const auto& environment, const BackgroundArgument& background) {
            std::shared_ptr<Scene> created = Scene::create(std::move(name));
            if (!py::isinstance<py::ellipsis>(environment.object)) {
                py::cast(created).attr("environment") = environment.object;
            }
            created->set_background(read_background(background.object));
            return created;
        },
        "name"_a = "", py::kw_only(), "environment"_a = py::ellipsis(), "background"_a = py::none());
    def_parameter<Maybe<Environment>>(
        scene, "environment", [](const Scene& self) { return maybe(self.get_environment()); },
        [](Scene& self, const Maybe<Environment>& environment) {
            self.set_environment(environment.value_or(nullptr));
        },
        "The light all around, or None for darkness.");
    def_parameter<BackgroundArgument>(
        scene, "background", get_background,
        [](Scene& self, const BackgroundArgument& background) {
            self.set_background(read_background(background.object));
        },
        "None for transparent, 'environment', or a colour or a `Texture`, which come out exactly as given.");
    def_parameter<float>(scene, "background_blur", &Scene::get_background_blur, &Scene::set_background_blur,
                         "From 0 to 1, for an environment that is shown.");
    bind_shadows(module, scene);
}

} // namespace burnish::python
