#pragma once

#include <burnish/core/errors.hpp>
#include <burnish/gltf/load.hpp>

#include <fmt/format.h>

namespace burnish::gltf {

/// A load is past a limit. Unlike other faults of an image, this one is never just a warning.
class LimitError : public LoadError {
public:
    using LoadError::LoadError;
};

/// The unspent part of one of the `Limits`. `take` throws `LimitError` once it would be exceeded.
class Budget {
public:
    Budget(std::string_view name, std::uint64_t limit) : name_(name), limit_(limit), left_(limit) {}

    void take(std::uint64_t amount, std::string_view taker) {
        if (amount > left_) {
            throw LimitError(
                fmt::format("{} takes the model past the limit of {} (Limits.{})", taker, limit_, name_));
        }
        left_ -= amount;
    }

private:
    std::string_view name_;
    std::uint64_t limit_;
    std::uint64_t left_;
};

struct LoadBudget {
    explicit LoadBudget(const Limits& all) : limits(all) {}

    Limits limits;
    Budget file_bytes{"file_bytes", limits.file_bytes};
    Budget decoded_bytes{"decoded_bytes", limits.decoded_bytes};
    Budget vertices{"vertices", limits.vertices};
    Budget nodes{"nodes", limits.nodes};
};

} // namespace burnish::gltf
