/// A desktop window that draws textured 2D triangles. `Window` and the viewer are built on it.
#pragma once

#include <burnish/core/image.hpp>
#include <burnish/render/input.hpp>

#include <glm/vec4.hpp>

#include <memory>
#include <span>

namespace burnish::detail {

struct UiVertex {
    glm::vec2 position; ///< Pixels from the top left.
    glm::vec2 uv;
    std::uint32_t tint = ~0U; ///< RGBA bytes.
};

/// Triangles that share a texture and a scissor rectangle.
struct UiDrawCommand {
    Image image;    ///< RGBA bytes. They are uploaded once, so they must not change while they are shown.
    glm::vec4 clip; ///< Left, top, right and bottom.
    std::vector<UiVertex> triangles{};

    /// A quad that letterboxes the image in an area at the window's top left.
    static UiDrawCommand fitted(Image image, Size area);
};

class Screen {
public:
    /// Throws `DeviceError`, with the remedy.
    Screen(Size size, const std::string& title);
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;
    ~Screen();

    Size get_size() const;
    /// Pixels for each of the desktop's points.
    float get_scale() const;
    void set_title(std::string title);
    bool is_closing() const;

    /// Waits up to that many seconds for anything to happen, and returns whether it has.
    bool wait(double seconds);
    /// Ends a wait. Any thread may call it.
    void wake();

    /// Moves `input` on to the next frame. `stepwise` leaves all that follows a press or a release for later
    /// frames, so that a quick drag is not lost.
    void read(Input& input, bool stepwise = false);

    /// Draws the commands in order on dark grey, and swaps buffers. It restores the thread's OpenGL context.
    void present(std::span<const UiDrawCommand> commands);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace burnish::detail
