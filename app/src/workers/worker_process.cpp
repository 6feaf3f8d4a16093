#include "workers/worker_process.hpp"

#include <burnish/core/errors.hpp>

#include <fmt/format.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <thread>

namespace burnish {
namespace {

/// Returns an error number, or 0. The child blocks SIGINT: Ctrl-C is for its parent to act on.
int spawn_with_input(pid_t& id, std::vector<std::string>& command, const Descriptor& input) {
    std::vector<char*> arguments(command.size() + 1);
    std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });
    sigset_t blocked;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGINT);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &blocked);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input.get(), STDIN_FILENO);
    const int code = posix_spawnp(&id, arguments[0], &actions, &attributes, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return code;
}

[[noreturn]] void fail_to_start(const std::string& program, int code) {
    throw Error(
        fmt::format("cannot start {} as a worker: {}", program, std::generic_category().message(code)));
}

} // namespace

WorkerProcess::WorkerProcess(std::vector<std::string> command) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        fail_to_start(command.at(0), errno);
    }
    channel_ = Channel(Descriptor(ends[0]));
    if (const int code = spawn_with_input(id_, command, Descriptor(ends[1])); code != 0) {
        fail_to_start(command.at(0), code);
    }
}

WorkerProcess::~WorkerProcess() {
    if (!wait({})) {
        kill(id_, SIGKILL);
        wait(std::chrono::seconds(10)); // One that is stuck in a driver or a file system may never end.
    }
}

bool WorkerProcess::wait(std::chrono::milliseconds limit) {
    const auto deadline = std::chrono::steady_clock::now() + limit;
    while (id_ != 0) {
        int status = 0;
        if (const pid_t ended = waitpid(id_, &status, WNOHANG); ended != 0) {
            status_ = ended == id_ ? std::optional(status) : std::nullopt;
            id_ = 0;
        } else if (std::chrono::steady_clock::now() >= deadline) {
            return false;
        } else {
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
    }
    return true;
}

bool WorkerProcess::was_signalled() const { return status_ && WIFSIGNALED(*status_); }

std::string WorkerProcess::describe_end() const {
    if (!status_) {
        return "ended";
    }
    if (!WIFSIGNALED(*status_)) {
        return fmt::format("exited with status {}", WEXITSTATUS(*status_));
    }
    const int number = WTERMSIG(*status_);
    return number == SIGKILL ? "was killed, perhaps for want of memory"
                             : fmt::format("crashed ({})", strsignal(number));
}

} // namespace burnish
