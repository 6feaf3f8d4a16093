#pragma once

#include "descriptor.hpp"

#include <optional>
#include <string>
#include <vector>

namespace burnish {

/// Its fields are bytes, since a path need not be UTF-8.
using Message = std::vector<std::string>;

/// One end of a socket between a pool and a worker. Unlike a pipe, it raises no SIGPIPE.
class Channel {
public:
    explicit Channel(Descriptor socket = Descriptor()) : socket_(std::move(socket)) {}

    int descriptor() const { return socket_.get(); }

    /// False if the other end is closed.
    bool send(const Message& message) const;
    /// Waits for some bytes, and returns false if the other end is closed.
    bool fill();
    /// The next message, if all of it has arrived.
    std::optional<Message> take();
    /// Waits for a whole message. It is empty if the other end is closed.
    Message receive();

private:
    Descriptor socket_;
    std::string received_;
};

} // namespace burnish
