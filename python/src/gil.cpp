#include "binding.hpp"

#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <thread>

namespace burnish::python {
namespace {

std::atomic<int> threads_at_work = 0;
std::atomic<bool> has_python_ended = false;

void wait_for_threads() {
    has_python_ended = true;
    for (int tries = 0; threads_at_work > 0 && tries < 1000; ++tries) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
}

void require_python() {
    if (has_python_ended) {
        throw Error("Python has ended");
    }
}

} // namespace

WithoutGil::WithoutGil() : state_((++threads_at_work, PyEval_SaveThread())) {}

WithoutGil::~WithoutGil() {
    --threads_at_work;
    try {
        PyEval_RestoreThread(state_);
    } catch (...) {
        // Python is ending the thread by unwinding its stack, which would abort here. Python 3.14 sleeps in
        // the same way.
        while (true) {
            pause();
        }
    }
}

std::shared_ptr<void> hold_gil() {
    require_python();
    return std::make_shared<py::gil_scoped_acquire>();
}

std::function<void()> make_checkpoint() {
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::milliseconds interval(50); // Taking the GIL may cost 5 ms.
    return [interval, last = std::make_shared<Clock::time_point>(Clock::now())] {
        require_python();
        if (Clock::now() - *last < interval ||
            syscall(SYS_gettid) != getpid()) { // Only the main thread gets signals.
            return;
        }
        const py::gil_scoped_acquire acquired;
        *last = Clock::now();
        if (PyErr_CheckSignals() != 0) {
            throw py::error_already_set();
        }
    };
}

void bind_exit(py::module_&) {
    Py_AtExit(wait_for_threads);
    pthread_atfork(nullptr, nullptr, [] { threads_at_work = 0; });
}

} // namespace burnish::python
