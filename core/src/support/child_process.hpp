#pragma once

#include <sys/types.h>

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace burnish {

/// A program that reads what we write. No shell sees its arguments. It is killed if nobody waits for it.
class ChildProcess {
public:
    /// The first word is looked up in PATH. Throws `std::system_error`.
    explicit ChildProcess(std::vector<std::string> command);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    /// False if it has stopped reading.
    bool write(std::span<const std::byte> bytes) const;
    /// Ends its input, and returns whether it has exited with 0.
    bool wait();
    /// What it has written to its standard output, and to its standard error.
    std::string output() const { return output_.read_all(); }
    std::string errors() const { return errors_.read_all(); }

private:
    struct Descriptor {
        int number = -1;

        Descriptor() = default;
        Descriptor(const Descriptor&) = delete;
        Descriptor& operator=(const Descriptor&) = delete;
        ~Descriptor();

        std::string read_all() const;
    };

    Descriptor input_; ///< A socket, since a write to a broken pipe would raise SIGPIPE in the application.
    // Files in memory, which unlike pipes never block the program, and which Ctrl-C does not leave behind.
    Descriptor output_;
    Descriptor errors_;
    pid_t id_ = 0;
};

} // namespace burnish
