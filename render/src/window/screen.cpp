#include <burnish/render/detail/screen.hpp>

#include "window/events.hpp"
#include "window/ui_renderer.hpp"

#include <burnish/core/detail/require.hpp>

#include <atomic>

namespace burnish::detail {
namespace {

/// Makes a window's context current, and restores the previous one at the end of the scope.
class Current {
public:
    Current(const Glfw& glfw, GLFWwindow* window) : glfw_(glfw) { glfw.make_context_current(window); }
    Current(const Current&) = delete;
    Current& operator=(const Current&) = delete;
    ~Current() { glfw_.make_context_current(before_); }

private:
    const Glfw& glfw_;
    GLFWwindow* before_ = glfw_.get_current_context();
};

using OwnedWindow = std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)>;

OwnedWindow open_window(const Glfw& glfw, Size size) {
    glfw.window_hint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfw.window_hint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfw.window_hint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfw.window_hint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfw.window_hint(GLFW_DEPTH_BITS, 0);
    glfw.window_hint(GLFW_STENCIL_BITS, 0);
    OwnedWindow window(glfw.create_window(size.width, size.height, "", nullptr, nullptr),
                       glfw.destroy_window);
    if (!window) {
        glfw.fail("the display gives no window with OpenGL 4.5");
    }
    return window;
}

} // namespace

UiDrawCommand UiDrawCommand::fitted(Image image, Size area) {
    const glm::vec2 room(area.width, area.height);
    const glm::vec2 own(image.get_size().width, image.get_size().height);
    const glm::vec2 size = own * std::min(room.x / own.x, room.y / own.y);
    UiDrawCommand command{std::move(image), {0, 0, room}};
    for (const int corner : {0, 1, 2, 2, 1, 3}) {
        const glm::vec2 uv(corner % 2, corner >= 2);
        command.triangles.push_back({glm::floor((room - size) / 2.0f) + uv * size, uv});
    }
    return command;
}

struct Screen::Parts {
    explicit Parts(Size size) : window(open_window(*glfw, size)) {}

    std::shared_ptr<const Glfw> glfw = Glfw::share();
    OwnedWindow window;
    Events events{*glfw, window.get()};
    std::unique_ptr<UiRenderer> ui_renderer;
    std::string title;
    std::atomic<bool> is_woken = false;
};

Screen::Screen(Size size, const std::string& title) {
    require(std::min(size.width, size.height) >= 1 && std::max(size.width, size.height) <= 16384,
            "a window's size must be from 1 to 16384 a side");
    parts_ = std::make_unique<Parts>(size);
    set_title(title);
    const Current current(*parts_->glfw, parts_->window.get());
    parts_->glfw->swap_interval(1);
    parts_->ui_renderer = std::make_unique<UiRenderer>(parts_->glfw->get_proc_address);
}

Screen::~Screen() {
    const Current current(*parts_->glfw, parts_->window.get());
    parts_->ui_renderer.reset();
}

Size Screen::get_size() const {
    Size size;
    parts_->glfw->get_framebuffer_size(parts_->window.get(), &size.width, &size.height);
    return {std::max(size.width, 1), std::max(size.height, 1)}; // A minimised window is 0x0.
}

float Screen::get_scale() const {
    float scale = 1;
    parts_->glfw->get_window_content_scale(parts_->window.get(), &scale, nullptr);
    return scale;
}

void Screen::set_title(std::string title) {
    if (title != parts_->title) {
        parts_->title = std::move(title);
        parts_->glfw->set_window_title(parts_->window.get(), parts_->title.c_str());
    }
}

bool Screen::is_closing() const { return parts_->glfw->window_should_close(parts_->window.get()) != 0; }

bool Screen::wait(double seconds) {
    if (seconds > 0 && parts_->events.empty() && !parts_->is_woken) {
        parts_->glfw->wait_events_timeout(seconds);
    } else {
        parts_->glfw->poll_events();
    }
    return parts_->is_woken.exchange(false) || !parts_->events.empty();
}

void Screen::wake() {
    parts_->is_woken = true;
    parts_->glfw->post_empty_event();
}

void Screen::read(Input& input, bool stepwise) { parts_->events.read(input, stepwise); }

void Screen::present(std::span<const UiDrawCommand> commands) {
    const Current current(*parts_->glfw, parts_->window.get());
    parts_->ui_renderer->draw(commands, get_size());
    parts_->glfw->swap_buffers(parts_->window.get());
}

} // namespace burnish::detail
