#include "node_keywords.hpp"

namespace burnish::python {
namespace {

using MaybeFloat = std::optional<float>;

std::shared_ptr<Camera> named(std::shared_ptr<Camera> camera, std::string name) {
    camera->set_name(std::move(name));
    return camera;
}

void bind_camera_factories(Class<Camera, Node>& camera) {
    with_node_keywords<float, MaybeFloat, MaybeFloat, std::string>(
        as_factory(camera, "perspective",
                   "`fov_y` is vertical, in degrees. A plane that is None fits the scene in each frame."),
        [](float fov_y, MaybeFloat near, MaybeFloat far, std::string name) {
            return named(Camera::perspective(fov_y, near, far), std::move(name));
        },
        "fov_y"_a = 45.0, "near"_a = py::none(), "far"_a = py::none(), py::kw_only(), "name"_a = "");
    with_node_keywords<float, MaybeFloat, MaybeFloat, std::string>(
        as_factory(
            camera, "orthographic",
            "`height` is that of the picture, in metres. A plane that is None fits the scene in each frame."),
        [](float height, MaybeFloat near, MaybeFloat far, std::string name) {
            return named(Camera::orthographic(height, near, far), std::move(name));
        },
        "height"_a, "near"_a = py::none(), "far"_a = py::none(), py::kw_only(), "name"_a = "");
    with_node_keywords<glm::mat3, Size, std::optional<glm::mat4>, std::string>(
        as_factory(
            camera, "from_opencv",
            "OpenCV's axes are x right, y down and z forward, and the top left pixel's centre is (0, 0)."),
        [](const glm::mat3& intrinsics, Size size, const std::optional<glm::mat4>& extrinsics,
           std::string name) {
            return named(Camera::from_opencv(intrinsics, size, extrinsics), std::move(name));
        },
        "K"_a, "size"_a, "world_to_camera"_a = py::none(), py::kw_only(), "name"_a = "");
}

template <class Value>
void def_lens_value(Class<Camera, Node>& camera, const char* name, Value Lens::* member, const char* doc) {
    def_parameter<Value>(
        camera, name, [member](const Camera& self) { return self.get_lens().*member; },
        [member](Camera& self, const Value& value) {
            Lens lens = self.get_lens();
            lens.*member = value;
            self.set_lens(lens);
        },
        doc);
}

void bind_camera(py::module_& module) {
    bind_enum<Projection>(module, "A camera's kind.");
    Class<Camera, Node> camera(
        module, "Camera",
        "A node that looks down its -Z. It need not be in the scene, and its scale is ignored.");
    bind_camera_factories(camera);
    def_lens_value(camera, "fov_y", &Lens::fov_y,
                   "Vertical, in degrees, if uncalibrated. A file's camera widens it in a narrow picture.");
    def_lens_value(camera, "height", &Lens::height,
                   "Of an orthographic picture, in metres. A file's camera raises it in a narrow picture.");
    def_lens_value(camera, "near", &Lens::near, "Metres along the axis, or None to fit the scene.");
    def_lens_value(camera, "far", &Lens::far, "Metres along the axis, or None to fit the scene.");
    def_lens_value(
        camera, "aperture", &Lens::aperture,
        "The lens's diameter in metres, for depth of field at the best quality. At 0, all is sharp.");
    def_lens_value(camera, "focus_distance", &Lens::focus_distance,
                   "Metres along the axis to what is sharp.");
    camera
        .def_property_readonly(
            "projection", [](const Camera& self) { return self.get_lens().projection; },
            "Perspective or orthographic.")
        .def(
            "frame",
            [](Camera& self, const Node& node, std::optional<Size> size, float margin) {
                return Self<Camera>{self.frame(node, {size, margin})};
            },
            "node"_a, py::kw_only(), "size"_a = py::none(), "margin"_a = 0.05,
            "Moves, without turning, until the node fills a picture of that size but for a margin on each "
            "side.")
        .def(
            "orbit",
            [](Camera& self, const glm::dvec3& target, float azimuth, float elevation, float distance) {
                burnish::detail::orbit(self, target, azimuth, elevation, distance);
                return Self<Camera>{self};
            },
            "target"_a, "azimuth"_a, "elevation"_a, "distance"_a,
            "Looks at `target` from `distance` metres. The azimuth turns from +Z toward +X.")
        .def("intrinsics", &Camera::intrinsics, "size"_a = py::none(),
             "OpenCV's camera matrix for a picture of that size.")
        .def("opencv_extrinsics", &Camera::opencv_extrinsics,
             "OpenCV's 4x4 matrix from the world to the camera.")
        .def("projection_matrix", &Camera::projection_matrix, "size"_a = py::none(),
             "OpenGL's, with depth from -1 to 1.");
}

template <class T> std::shared_ptr<T> make_light(std::string name, const LightValues& values) {
    return std::static_pointer_cast<T>(Light::create(values, std::move(name)));
}

void bind_light_bases(py::module_& module) {
    Class<Light, Node> light(module, "Light",
                             "A node that shines down its -Z. Its `casts_shadow` concerns this light alone.");
    def_parameter<Color<3>>(light, "color", &Light::get_color, &Light::set_color,
                            "Multiplies the intensity.");
    def_parameter<float>(light, "intensity", &Light::get_intensity, &Light::set_intensity,
                         "Lux for a directional light, candela for the others.");

    Class<PositionalLight, Light> positional(module, "PositionalLight", "A light that shines from a point.");
    def_parameter<MaybeFloat>(positional, "range", &PositionalLight::get_range, &PositionalLight::set_range,
                              "Metres at which it has faded smoothly to nothing, or None.");
    def_parameter<float>(positional, "decay", &PositionalLight::get_decay, &PositionalLight::set_decay,
                         "It falls as the distance to this power. Only 2 is physical.");
}

void bind_lights(py::module_& module) {
    Class<DirectionalLight, Light> directional(module, "DirectionalLight",
                                               "Parallel light, as from the sun, in lux.");
    with_node_keywords<std::string, Color<3>, float>(
        as_constructor(directional),
        [](std::string name, const Color<3>& color, float intensity) {
            return make_light<DirectionalLight>(std::move(name), {LightKind::DIRECTIONAL, color, intensity});
        },
        "name"_a = "", py::kw_only(), "color"_a = 1.0, "intensity"_a = 1.0);

    Class<PointLight, PositionalLight> point(module, "PointLight", "Light in all directions, in candela.");
    with_node_keywords<std::string, Color<3>, float, MaybeFloat, float>(
        as_constructor(point),
        [](std::string name, const Color<3>& color, float intensity, MaybeFloat range, float decay) {
            return make_light<PointLight>(std::move(name),
                                          {LightKind::POINT, color, intensity, range, decay});
        },
        "name"_a = "", py::kw_only(), "color"_a = 1.0, "intensity"_a = 1.0, "range"_a = py::none(),
        "decay"_a = 2.0);

    Class<SpotLight, PositionalLight> spot(module, "SpotLight", "A cone of light, in candela.");
    with_node_keywords<std::string, Color<3>, float, MaybeFloat, float, float, float>(
        as_constructor(spot),
        [](std::string name, const Color<3>& color, float intensity, MaybeFloat range, float decay,
           float inner, float outer) {
            return make_light<SpotLight>(std::move(name),
                                         {LightKind::SPOT, color, intensity, range, decay, inner, outer});
        },
        "name"_a = "", py::kw_only(), "color"_a = 1.0, "intensity"_a = 1.0, "range"_a = py::none(),
        "decay"_a = 2.0, "inner_angle"_a = 0.0, "outer_angle"_a = 45.0);
    def_parameter<float>(spot, "inner_angle", &SpotLight::get_inner_angle, &SpotLight::set_inner_angle,
                         "Degrees from the axis within which it is full.");
    def_parameter<float>(spot, "outer_angle", &SpotLight::get_outer_angle, &SpotLight::set_outer_angle,
                         "Degrees from the axis beyond which it is dark.");
}

} // namespace

void bind_cameras_and_lights(py::module_& module) {
    bind_camera(module);
    bind_light_bases(module);
    bind_lights(module);
}

} // namespace burnish::python
