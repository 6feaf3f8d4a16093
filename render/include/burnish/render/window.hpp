#pragma once

#include <burnish/render/input.hpp>
#include <burnish/render/renderer.hpp>

namespace burnish {

namespace detail {
class Screen;
}

struct WindowOptions {
    Size size{960, 640}; ///< In the desktop's points. A dense display has more pixels.
    std::string title = "Burnish";
    std::string device = "auto"; ///< The device that renders, as for `Renderer`.
    RendererOptions renderer{};
};

/// A window whose loop is the caller's. Use all windows from one thread. GLFW is loaded when the first one
/// opens.
class Window {
public:
    /// Throws `DeviceError` if there is no display.
    explicit Window(const WindowOptions& options = {});
    Window(Window&& other) noexcept;
    Window& operator=(Window&& other) noexcept;
    ~Window();

    /// Renders the first of the outputs, by default at the window's size, shows it and reads the input.
    /// Returns false once the window is closed, by the user or by `close`.
    bool show(const Scene& scene, const Camera& camera, RenderOptions options = {});
    /// Shows any UINT8 picture, scaled to fit, and reads the input.
    bool show(const Image& picture);

    /// The input that the last `show` read.
    const Input& get_input() const { return input_; }
    /// The window's size in pixels.
    Size get_size() const;
    Window& set_title(const std::string& title);

    void close();
    bool is_closed() const { return !screen_; }

private:
    std::unique_ptr<detail::Screen> screen_;
    Renderer renderer_;
    Input input_;
};

} // namespace burnish
