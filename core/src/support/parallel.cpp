#include <burnish/core/detail/parallel.hpp>

#include <burnish/core/detail/cgroup.hpp>
#include <burnish/core/threads.hpp>

#include <fmt/format.h>
#include <sched.h>

#include <algorithm>
#include <atomic>
#include <charconv>
#include <climits>
#include <cstdlib>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace burnish {
namespace {

constexpr int no_thread_bound = INT_MAX;

/// What `set_thread_count` was given, or 0.
std::atomic<int> requested_threads{0};

/// This thread's share of the bound, while it runs tasks of a `parallel_for`.
thread_local int thread_share = no_thread_bound;

/// Caches the positive result of `Read`. A static initialiser would take a lock, which a `fork` on another
/// thread could leave held in the child. Threads that race here only read twice.
template <int (*Read)()> int read_once() {
    static std::atomic<int> cached{0};
    if (cached == 0) {
        cached = Read();
    }
    return cached;
}

int threads_by_variable() {
    const char* const variable = std::getenv("BURNISH_THREADS");
    const std::string_view text = variable ? variable : "";
    if (text.empty()) {
        return no_thread_bound;
    }
    int count = 0;
    const auto parsed = std::from_chars(text.data(), text.data() + text.size(), count);
    if (parsed.ptr != text.data() + text.size() || count < 1) {
        throw std::invalid_argument(
            fmt::format("BURNISH_THREADS must be a whole number from 1 to {}, not '{}'", INT_MAX, text));
    }
    return count;
}

int threads_by_quota() { return detail::cgroup_cpu_quota().value_or(no_thread_bound); }

/// It is not cached, since a data loader may pin its workers at any time.
int threads_by_affinity() {
    cpu_set_t allowed;
    const bool fits = sched_getaffinity(0, sizeof allowed, &allowed) == 0; // The set holds 1,024 CPUs.
    return std::max(fits ? CPU_COUNT(&allowed) : static_cast<int>(std::thread::hardware_concurrency()), 1);
}

/// Sets `thread_share` until the end of the scope.
class ScopedThreadShare {
public:
    explicit ScopedThreadShare(int share) : previous_(std::exchange(thread_share, share)) {}
    ScopedThreadShare(const ScopedThreadShare&) = delete;
    ScopedThreadShare& operator=(const ScopedThreadShare&) = delete;
    ~ScopedThreadShare() { thread_share = previous_; }

private:
    int previous_;
};

/// Hands out task indices in order to any number of threads. After a failure no further task starts.
class TaskQueue {
public:
    TaskQueue(std::size_t count, const std::function<void(std::size_t)>& task)
        : count_(count), task_(task), failed_index_(count) {}

    void drain(int share) {
        const ScopedThreadShare scope(share);
        for (std::size_t index = next_++; index < count_; index = next_++) {
            try {
                task_(index);
            } catch (...) {
                record_failure(index);
            }
        }
    }

    void rethrow_failure() const {
        if (failure_) {
            std::rethrow_exception(failure_);
        }
    }

private:
    void record_failure(std::size_t index) {
        next_ = count_;
        const std::scoped_lock lock(mutex_);
        if (index < failed_index_) {
            failed_index_ = index;
            failure_ = std::current_exception();
        }
    }

    std::size_t count_;
    const std::function<void(std::size_t)>& task_;
    std::atomic<std::size_t> next_{0};
    std::mutex mutex_;
    std::size_t failed_index_;
    std::exception_ptr failure_;
};

/// Drains the queue on the calling thread and `threads - 1` new ones, or as many as the system will start.
void drain_on_threads(TaskQueue& queue, int threads, int share) {
    std::vector<std::jthread> workers(threads - 1);
    for (std::jthread& worker : workers) {
        try {
            worker = std::jthread([&] { queue.drain(share); });
        } catch (const std::system_error&) {
            break;
        }
    }
    queue.drain(share);
}

} // namespace

void set_thread_count(std::optional<int> count) {
    if (count && *count < 1) {
        throw std::invalid_argument(fmt::format("the thread count must be at least 1, not {}", *count));
    }
    requested_threads = count.value_or(0);
}

int detail::core_count() {
    const int requested = requested_threads;
    return std::min({requested > 0 ? requested : read_once<threads_by_variable>(),
                     read_once<threads_by_quota>(), threads_by_affinity(), thread_share});
}

void detail::parallel_for(std::size_t count, const std::function<void(std::size_t)>& task) {
    parallel_for_on(core_count(), count, task);
}

void detail::parallel_for_on(int threads, std::size_t count, const std::function<void(std::size_t)>& task) {
    const auto used = static_cast<int>(std::clamp<std::size_t>(count, 1, std::max(threads, 1)));
    TaskQueue queue(count, task);
    drain_on_threads(queue, used, used == 1 ? thread_share : std::max(core_count() / used, 1));
    queue.rethrow_failure();
}

std::launch detail::background_launch() {
    return core_count() > 1 ? std::launch::async : std::launch::deferred;
}

} // namespace burnish
