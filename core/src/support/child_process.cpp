#include "support/child_process.hpp"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

namespace burnish {

ChildProcess::Descriptor::~Descriptor() {
    if (number >= 0) {
        close(number);
    }
}

ChildProcess::ChildProcess(std::vector<std::string> command) {
    std::array<int, 2> ends{};
    output_.number = memfd_create("burnish", MFD_CLOEXEC);
    errors_.number = memfd_create("burnish", MFD_CLOEXEC);
    if (output_.number < 0 || errors_.number < 0 ||
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        throw std::system_error(errno, std::generic_category());
    }
    Descriptor far_end;
    input_.number = ends[0];
    far_end.number = ends[1];

    std::vector<char*> arguments(command.size() + 1);
    std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, far_end.number, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output_.number, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors_.number, STDERR_FILENO);
    const int code = posix_spawnp(&id_, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (code != 0) {
        throw std::system_error(code, std::generic_category());
    }
}

ChildProcess::~ChildProcess() {
    if (id_ != 0) {
        kill(id_, SIGKILL);
        wait();
    }
}

bool ChildProcess::write(std::span<const std::byte> bytes) const {
    while (!bytes.empty()) {
        const ssize_t sent =
            TEMP_FAILURE_RETRY(send(input_.number, bytes.data(), bytes.size(), MSG_NOSIGNAL));
        if (sent < 0) {
            return false;
        }
        bytes = bytes.subspan(sent);
    }
    return true;
}

bool ChildProcess::wait() {
    shutdown(input_.number, SHUT_WR);
    int status = -1;
    if (id_ != 0) {
        TEMP_FAILURE_RETRY(waitpid(id_, &status, 0));
    }
    id_ = 0;
    return status == 0;
}

std::string ChildProcess::Descriptor::read_all() const {
    std::string bytes(std::max<off_t>(lseek(number, 0, SEEK_END), 0), '\0');
    for (std::size_t done = 0; done < bytes.size();) {
        const ssize_t count = pread(number, &bytes[done], bytes.size() - done, static_cast<off_t>(done));
        if (count <= 0) {
            throw std::system_error(errno, std::generic_category());
        }
        done += count;
    }
    return bytes;
}

} // namespace burnish
