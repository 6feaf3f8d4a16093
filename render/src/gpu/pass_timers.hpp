#pragma once

#include "gl/objects.hpp"

#include <string_view>
#include <vector>

namespace burnish {

/// Names each pass for a graphics debugger and, if it is enabled, times it on the device.
class PassTimers {
public:
    PassTimers(Gl& gl, bool is_enabled) : gl_(gl), is_enabled_(is_enabled) {}

    /// A debug group, between two timestamps. The name must outlive the call.
    class Scope {
    public:
        Scope(PassTimers& timers, std::string_view name);
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope();

    private:
        PassTimers& timers_;
        std::size_t index_;
    };

    /// Forgets the passes of the last call.
    void begin_call();
    /// Waits for the timestamps, and adds each pass's seconds to the stats.
    void collect();

private:
    struct Interval {
        std::string_view name;
        GlObject begin;
        GlObject end;
    };

    void stamp(const GlObject& query) const;

    Gl& gl_;
    bool is_enabled_;
    std::vector<Interval> intervals_;
};

} // namespace burnish
