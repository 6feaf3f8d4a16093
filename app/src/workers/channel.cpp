#include "workers/channel.hpp"

#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <cstring>

namespace burnish {
namespace {

// A message and each of its fields are framed alike: the length, and then the bytes.

void append_framed(std::string& bytes, std::string_view content) {
    const std::size_t length = content.size();
    bytes.append(reinterpret_cast<const char*>(&length), sizeof length).append(content);
}

std::optional<std::string_view> take_framed(std::string_view& bytes) {
    std::size_t length = 0;
    if (bytes.size() < sizeof length) {
        return std::nullopt;
    }
    std::memcpy(&length, bytes.data(), sizeof length);
    if (bytes.size() - sizeof length < length) {
        return std::nullopt;
    }
    const std::string_view content = bytes.substr(sizeof length, length);
    bytes.remove_prefix(sizeof length + length);
    return content;
}

} // namespace

bool Channel::send(const Message& message) const {
    std::string fields;
    for (const std::string& field : message) {
        append_framed(fields, field);
    }
    std::string bytes;
    append_framed(bytes, fields);
    for (std::string_view rest = bytes; !rest.empty();) {
        const ssize_t sent =
            TEMP_FAILURE_RETRY(::send(socket_.get(), rest.data(), rest.size(), MSG_NOSIGNAL));
        if (sent < 0) {
            return false;
        }
        rest.remove_prefix(sent);
    }
    return true;
}

bool Channel::fill() {
    std::array<char, 16384> block{};
    const ssize_t count = TEMP_FAILURE_RETRY(recv(socket_.get(), block.data(), block.size(), 0));
    received_.append(block.data(), std::max<ssize_t>(count, 0));
    return count > 0;
}

std::optional<Message> Channel::take() {
    std::string_view rest = received_;
    std::optional<std::string_view> fields = take_framed(rest);
    if (!fields) {
        return std::nullopt;
    }
    Message message;
    while (const std::optional<std::string_view> field = take_framed(*fields)) {
        message.emplace_back(*field);
    }
    received_.erase(0, received_.size() - rest.size());
    return message;
}

Message Channel::receive() {
    std::optional<Message> message = take();
    while (!message && fill()) {
        message = take();
    }
    return std::move(message).value_or(Message());
}

} // namespace burnish
