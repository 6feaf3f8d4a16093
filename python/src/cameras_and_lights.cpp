#include "node_keywords.hpp"

#include "arrays.hpp"

namespace burnish::python {
namespace {

using MaybeFloat = std::optional<float>;

std::shared_ptr<Camera> named(std::shared_ptr<Camera> camera, std::string name) {
    camera->set_name(std::move(name));
    return camera;
}

using MaybeArray = Hinted<"numpy.typing.ArrayLike | None">;

std::optional<glm::mat4> read_extrinsics(const py::object& source) {
    if (source.is_none()) {
        return std::nullopt;
    }
    const Floats rows = read_floats("world_to_camera", source, std::array<py::ssize_t, 1>{4});
    burnish::detail::require(rows.size() == 12 || rows.size() == 16, "world_to_camera must be 3x4 or 4x4");
    glm::mat4 transposed(1);
    std::copy_n(rows.data(), rows.size(), floats_in(transposed).begin());
    return glm::transpose(transposed);
}

/// OpenCV gives them as a row or a column.
std::vector<float> read_distortion(const py::object& source) {
    if (source.is_none()) {
        return {};
    }
    const Floats values = read_floats("distortion", py::module_::import("numpy").attr("ravel")(source), {});
    return {values.data(), values.data() + values.size()};
}

Hinted<"numpy.typing.NDArray[numpy.float64]"> project_points(const Camera& camera, const ArrayLike& points,
                                                             std::optional<Size> size) {
    const py::array_t<double, py::array::c_style | py::array::forcecast> values(
        py::module_::import("numpy").attr("asarray")(points.object, "float64"));
    std::vector<py::ssize_t> shape(values.shape(), values.shape() + values.ndim());
    burnish::detail::require(!shape.empty() && std::exchange(shape.back(), 2) == 3,
                             "points must have the shape (N, 3)");
    const std::vector<glm::dvec2> pixels = camera.project(
        {reinterpret_cast<const glm::dvec3*>(values.data()), static_cast<std::size_t>(values.size() / 3)},
        size);
    return {py::array(py::dtype::of<double>(), shape, pixels.data())};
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
    with_node_keywords<glm::mat3, Size, MaybeArray, MaybeArray, bool, std::string>(
        as_factory(
            camera, "from_opencv",
            "OpenCV's axes are x right, y down and z forward, and the top left pixel's centre is (0, 0).\n\n"
            "`world_to_camera` is 3x4 or 4x4. Without it the camera stays at the origin, and looks down -Z "
            "with +Y up, like any other. "
            "`distortion` holds the coefficients of `cv2.projectPoints`, or with `fisheye` those of "
            "`cv2.fisheye`."),
        [](const glm::mat3& intrinsics, Size size, const MaybeArray& extrinsics, const MaybeArray& distortion,
           bool fisheye, std::string name) {
            return named(Camera::from_opencv(intrinsics, size, read_extrinsics(extrinsics.object),
                                             read_distortion(distortion.object), fisheye),
                         std::move(name));
        },
        "K"_a, "size"_a, "world_to_camera"_a = py::none(), "distortion"_a = py::none(), "fisheye"_a = false,
        py::kw_only(), "name"_a = "");
    with_node_keywords<std::string>(
        as_factory(
            camera, "equirectangular",
            "Sees all directions, with -Z in the middle of the picture. Its default size is 1024x512."),
        [](std::string name) { return named(Camera::equirectangular(), std::move(name)); }, py::kw_only(),
        "name"_a = "");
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
    bind_enum<LensModel>(module, "How a perspective lens bends its rays.");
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
        .def_property_readonly(
            "lens_model", [](const Camera& self) { return self.get_lens().model; }, "How it bends its rays.")
        .def_property_readonly(
            "distortion",
            [](const Camera& self) {
                const std::vector<float>& values = self.get_lens().distortion;
                return FloatArray{Floats(std::ssize(values), values.data())};
            },
            "OpenCV's coefficients. A pinhole has none.")
        .def("project", project_points, "points"_a, "size"_a = py::none(),
             "From (N, 3) in the world to (N, 2) pixels, with the top left pixel's centre at (0, 0).\n\n"
             "They may lie outside the picture. A point behind the camera, or past the rim of its lens, "
             "gives NaN.")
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
