#pragma once
/// What a pool and a worker say to each other. The pool sends the setup, and the worker sends an empty
/// message once it is ready. Each request then gets one reply, and an empty request ends the worker.

#include "workers/channel.hpp"

#include <burnish/app/files.hpp>

namespace burnish {

/// The fields of a request. One without a picture asks for the model's URIs. That reply is empty if the
/// model cannot be read, and else has the URIs after one empty field.
struct RequestField {
    static constexpr std::size_t threads = 0;
    static constexpr std::size_t model = 1;
    static constexpr std::size_t picture = 2;
};

inline Message message_of(const FileOutcome& outcome) {
    Message message{outcome.error, outcome.cameras, outcome.resources};
    message.insert(message.end(), outcome.warnings.begin(), outcome.warnings.end());
    return message;
}

inline FileOutcome outcome_of(const Message& message) {
    FileOutcome outcome{.error = message.at(0), .cameras = message.at(1), .resources = message.at(2)};
    outcome.warnings.assign(message.begin() + 3, message.end());
    return outcome;
}

} // namespace burnish
