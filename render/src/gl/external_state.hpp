#pragma once

#include "gl/gl.hpp"

#include <functional>
#include <vector>

namespace burnish {

/// Gives an external context the state of a new one, as far as the passes depend on it, and later puts the
/// application's back. docs/embedding.md lists what is not put back.
class ExternalState {
public:
    explicit ExternalState(const Gl& gl);
    ExternalState(const ExternalState&) = delete;
    ExternalState& operator=(const ExternalState&) = delete;
    ~ExternalState();

private:
    /// Remembers the values that those names stand for, which are the arguments of `setter`.
    template <class... Values, class... Names> void keep(void (*setter)(Values...), Names... names);
    /// As `keep`, for a name that stands for all the arguments.
    template <class Value, class... Others> void keep_all(void (*setter)(Value, Others...), GLenum name);
    /// As `keep`, for a setter whose first argument says what is set. It then sets `value`.
    template <class Value>
    void replace(void (*setter)(GLenum, Value), GLenum target, GLenum name, GLint value);

    void reset_switches();
    void reset_transfers();
    void reset_pipeline();
    void unbind_samplers() const;

    const Gl& gl_;
    std::vector<std::function<void()>> undo_;
};

} // namespace burnish
