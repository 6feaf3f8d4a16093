#pragma once

#include <functional>
#include <future>
#include <utility>

namespace burnish::viewer {

/// Runs one job at a time on another thread, and keeps only the result of the newest. A job cannot be
/// interrupted, so the destructor waits for it.
template <class Result> class BackgroundTask {
public:
    void start(std::function<Result()> job) {
        waiting_ = std::move(job);
        poll();
    }

    /// From `start` until `take`.
    bool is_busy() const { return running_.valid(); }

    /// Starts the waiting job if it can, and returns whether `take` has a result.
    bool poll() {
        if (is_busy() && running_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
            return false;
        }
        if (waiting_) {
            running_ = std::async(std::launch::async, std::exchange(waiting_, nullptr));
            return false;
        }
        return is_busy();
    }

    /// Throws what the job threw.
    Result take() { return running_.get(); }

private:
    std::future<Result> running_;
    std::function<Result()> waiting_;
};

} // namespace burnish::viewer
