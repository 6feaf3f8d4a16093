#pragma once

#include "gl/egl_context.hpp"
#include "gl/external_state.hpp"
#include "gl/gl.hpp"

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace burnish {

/// Where a renderer draws: a context of its own, or an external one, which belongs to the application.
class Context {
public:
    /// Takes what `Renderer` takes.
    static std::unique_ptr<Context> open(std::string_view device,
                                         const std::function<void(const std::string&)>& on_warning = {});

    explicit Context(const EglDevice& device);
    /// Adopts the current one.
    explicit Context(const GetProcAddress& get_proc_address);

    Gl& gl() { return gl_; }
    bool is_external() const { return !own_; }
    const std::string& device() const { return device_; }
    const std::string& driver() const { return driver_; }

    /// Makes the context ready for a call, and afterwards leaves the thread as it was.
    class Binding {
    public:
        explicit Binding(const Context& context);

    private:
        std::optional<EglContext::Binding> own_;
        std::optional<ExternalState> external_;
    };

private:
    void load(const GetProcAddress& get_proc_address);

    std::optional<EglContext> own_;
    Gl gl_{};
    std::string device_;
    std::string driver_;
};

} // namespace burnish
