#include <burnish/render/window.hpp>

#include <burnish/core/detail/require.hpp>
#include <burnish/core/errors.hpp>
#include <burnish/render/detail/screen.hpp>

namespace burnish {

Window::Window(const WindowOptions& options)
    : screen_(std::make_unique<detail::Screen>(options.size, options.title)),
      renderer_(options.device, options.renderer) {}
Window::Window(Window&& other) noexcept = default;
Window& Window::operator=(Window&& other) noexcept = default;
Window::~Window() = default;

bool Window::show(const Scene& scene, const Camera& camera, RenderOptions options) {
    if (is_closed()) {
        return false;
    }
    const Lens& lens = camera.get_lens();
    options.size = options.size.value_or(lens.calibration ? lens.default_size() : get_size());
    const Frame frame = renderer_.render(scene, camera, options);
    return show(frame.preview(options.outputs.front()));
}

bool Window::show(const Image& picture) {
    detail::require(!picture.empty() && picture.get_type() == PixelType::UINT8,
                    "a window shows pictures of uint8");
    if (is_closed()) {
        return false;
    }
    screen_->present(std::array{detail::UiDrawCommand::fitted(to_rgba(picture), get_size())});
    screen_->wait(0);
    screen_->read(input_);
    if (screen_->is_closing()) {
        close();
    }
    return !is_closed();
}

Size Window::get_size() const {
    if (is_closed()) {
        throw Error("the window is closed");
    }
    return screen_->get_size();
}

Window& Window::set_title(const std::string& title) {
    if (!is_closed()) {
        screen_->set_title(title);
    }
    return *this;
}

void Window::close() {
    renderer_.close();
    screen_.reset();
}

} // namespace burnish
