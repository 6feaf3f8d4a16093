#include "arrays.hpp"
#include "rendering.hpp"

namespace burnish::python {
namespace {

using SharedWindow = Shared<Window>;

template <class Member>
void def_input(py::class_<SharedWindow>& window, const char* name, Member Input::* member, const char* doc) {
    window.def_property_readonly(
        name,
        [member](SharedWindow& self) {
            return self.use([&](Window& own) { return own.get_input().*member; });
        },
        doc);
}

bool show_scene(RenderOptions options, SharedWindow& self, const Scene& scene, const Camera& camera,
                float time) {
    options.time = time;
    return self.draw(options, [&](Window& own) { return own.show(scene, camera, options); });
}

bool show_image(SharedWindow& self, const ArrayLike& array) {
    const Image picture = read_image(array.object);
    return self.use([&](Window& own) {
        const WithoutGil released;
        return own.show(picture);
    });
}

} // namespace

void bind_window(py::module_& module) {
    const auto close = [](SharedWindow& self) { self.use(std::mem_fn(&Window::close)); };
    py::class_<SharedWindow> window(module, "Window",
                                    "A window whose loop is the script's: `while window.show(scene, camera): "
                                    "...`.\n\nUse all windows from one thread.");
    window
        .def(py::init([](Size size, const std::string& title, const std::string& device,
                         OnShaderError on_shader_error) {
                 return std::make_unique<SharedWindow>(
                     Window({size, title, device, {on_shader_error, warn_of_shader, false, warn_of_device}}));
             }),
             "size"_a = py::make_tuple(960, 640), py::kw_only(), "title"_a = "Burnish", "device"_a = "auto",
             "on_shader_error"_a = "raise", "Raises DeviceError if there is no display.")
        .def("show_image", show_image, "picture"_a,
             "As `show`, for an array of uint8, which is scaled to fit.")
        .def(
            "set_title",
            [](SharedWindow& self, const std::string& title) {
                self.use([&](Window& own) { own.set_title(title); });
                return Self<SharedWindow>{self};
            },
            "title"_a, "The text in its frame.")
        .def("close", close, "From now on, `show` returns False.")
        .def("__enter__", [](SharedWindow& self) { return Self<SharedWindow>{self}; })
        .def("__exit__", [close](SharedWindow& self, const py::args&) { close(self); })
        .def_property_readonly(
            "size", [](SharedWindow& self) { return self.use(std::mem_fn(&Window::get_size)); },
            "(width, height) in pixels.");
    RenderSignature<SharedWindow&, const Scene&, const Camera&>::define<float>(
        as_function(window, "show",
                    "Renders the first of `outputs`, by default at the window's size, shows it and reads the "
                    "input.\n\nReturns False once the window is closed."),
        show_scene, std::tuple("scene"_a, "camera"_a), std::tuple("time"_a = 0.0));
    def_input(window, "keys", &Input::keys,
              "Those held now, such as 'a', 'space', 'left', 'shift' and 'mouse_left'.");
    def_input(window, "pressed", &Input::pressed, "The keys that went down since the frame before.");
    def_input(window, "mouse", &Input::mouse, "(x, y) in pixels from the top left.");
    def_input(window, "mouse_motion", &Input::mouse_motion, "Pixels since the frame before.");
    def_input(window, "scroll", &Input::scroll,
              "Steps of the wheel since the frame before, away from the user.");
    def_input(window, "dropped", &Input::dropped,
              "The files that were dropped on it since the frame before.");
}

} // namespace burnish::python
