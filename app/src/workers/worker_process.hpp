#pragma once

#include "workers/channel.hpp"

#include <sys/types.h>

#include <chrono>

namespace burnish {

/// A child process whose standard input is a channel. It is killed when this is destroyed.
class WorkerProcess {
public:
    /// The first word is looked up in PATH. Throws `Error`.
    explicit WorkerProcess(std::vector<std::string> command);
    WorkerProcess(const WorkerProcess&) = delete;
    WorkerProcess& operator=(const WorkerProcess&) = delete;
    ~WorkerProcess();

    Channel& channel() { return channel_; }

    /// Whether it has ended, after waiting for at most that long.
    bool wait(std::chrono::milliseconds limit);
    /// These two are for a process that has ended. The description is such as "crashed (Aborted)".
    bool was_signalled() const;
    std::string describe_end() const;

private:
    Channel channel_;
    pid_t id_ = 0;
    std::optional<int> status_; ///< It is unknown if the application reaps its children itself.
};

} // namespace burnish
