#include <burnish/core/editable.hpp>

#include <atomic>

namespace burnish {
namespace {

std::atomic<Stamp> stamp_clock{1};
std::atomic<std::uint64_t> next_serial{1};

} // namespace

Stamp current_stamp() { return stamp_clock.load(); }

Stamp take_stamp() { return stamp_clock.fetch_add(1); }

Editable::Editable() : serial_(next_serial.fetch_add(1)), stamp_(current_stamp()) {}

} // namespace burnish
