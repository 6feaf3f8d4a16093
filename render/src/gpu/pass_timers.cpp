#include "gpu/pass_timers.hpp"

namespace burnish {

PassTimers::Scope::Scope(PassTimers& timers, std::string_view name)
    : timers_(timers), index_(timers.intervals_.size()) {
    if (timers.is_enabled_) {
        timers.intervals_.push_back({name, make_query(timers.gl_), make_query(timers.gl_)});
        timers.stamp(timers.intervals_.back().begin);
    }
    timers.gl_.PushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, static_cast<GLsizei>(name.size()), name.data());
}

PassTimers::Scope::~Scope() {
    timers_.gl_.PopDebugGroup();
    if (timers_.is_enabled_) {
        timers_.stamp(timers_.intervals_[index_].end);
    }
}

void PassTimers::stamp(const GlObject& query) const {
    gl_.QueryCounter(query.name(), GL_TIMESTAMP);
    if (gl_.profile.defers_rasterization) {
        gl_.Finish();
    }
}

void PassTimers::begin_call() {
    intervals_.clear();
    gl_.stats.passes.clear();
}

void PassTimers::collect() {
    const auto nanoseconds_at = [&](const GlObject& query) {
        GLint64 nanoseconds = 0;
        gl_.GetQueryObjecti64v(query.name(), GL_QUERY_RESULT, &nanoseconds);
        return nanoseconds;
    };
    for (const Interval& interval : std::exchange(intervals_, {})) {
        gl_.stats.passes[std::string(interval.name)] +=
            1e-9 * static_cast<double>(nanoseconds_at(interval.end) - nanoseconds_at(interval.begin));
    }
}

} // namespace burnish
