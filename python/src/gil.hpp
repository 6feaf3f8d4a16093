/// Working without the GIL, in a way that survives Ctrl-C and the interpreter's exit.
#pragma once

#include <pybind11/pybind11.h>

#include <functional>
#include <memory>

namespace burnish::python {

/// As `py::gil_scoped_release`. A daemon thread that is still in one when Python ends is stopped at its next
/// checkpoint and then sleeps, so that the driver is not torn down under it.
class WithoutGil {
public:
    WithoutGil();
    WithoutGil(const WithoutGil&) = delete;
    WithoutGil& operator=(const WithoutGil&) = delete;
    ~WithoutGil();

private:
    PyThreadState* state_;
};

/// Takes the GIL until the result is destroyed. It throws if Python has ended.
std::shared_ptr<void> hold_gil();

/// A function for long work to call. It throws once Ctrl-C has been pressed or Python is ending, and needs no
/// GIL.
std::function<void()> make_checkpoint();

} // namespace burnish::python
