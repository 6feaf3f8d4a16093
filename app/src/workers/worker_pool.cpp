#include <burnish/app/detail/worker_pool.hpp>

#include "workers/protocol.hpp"
#include "workers/worker_process.hpp"

#include <burnish/core/detail/parallel.hpp>
#include <burnish/core/errors.hpp>

#include <fmt/format.h>
#include <poll.h>

#include <deque>
#include <list>

namespace burnish::detail {

constexpr double seconds_per_frame = 600;
constexpr double seconds_to_start = 600;

struct WorkerTask {
    std::size_t id;
    FileJob job; ///< Without a picture, it asks for the model's URIs.
    double timeout;
    bool is_retry = false;
};

struct WorkerReply {
    WorkerTask task;
    Message message;
    std::string failure; ///< Why there is no message.
};

struct PoolWorker {
    explicit PoolWorker(const std::vector<std::string>& command) : process(command) {}

    WorkerProcess process;
    bool is_ready = false;
    std::optional<WorkerTask> task;
    double seconds = 0; ///< Spent on starting, or since then on the task.
};

class WorkerPool::State {
public:
    explicit State(WorkerPoolOptions options)
        : options_(std::move(options)), count_(options_.count.value_or(std::min(core_count(), 4))) {
        if (count_ < 1) {
            throw std::invalid_argument(fmt::format("jobs must be at least 1, not {}", count_));
        }
        if (options_.timeout && !(*options_.timeout > 0)) {
            throw std::invalid_argument(
                fmt::format("timeout must be more than 0 seconds, not {}", *options_.timeout));
        }
    }

    /// Idle workers get a moment to close their renderers, so that the driver can finish its shader cache.
    void stop_workers() {
        workers_.remove_if([](PoolWorker& worker) { return worker.task || worker.process.wait({}); });
        for (PoolWorker& worker : workers_) {
            worker.process.channel().send({});
        }
        for (PoolWorker& worker : workers_) {
            worker.process.wait(std::chrono::seconds(2));
        }
        workers_.clear();
    }

    void submit(std::size_t id, const FileJob& job, std::size_t frames) {
        waiting_.push_back(
            {id, job, options_.timeout.value_or(seconds_per_frame * static_cast<double>(frames))});
    }

    bool is_busy() const { return !waiting_.empty() || !retries_.empty() || running() > 0; }

    std::vector<WorkerReply> wait() {
        if (options_.checkpoint) {
            options_.checkpoint();
        }
        if (running() == 0) {
            tick(); // The time for which the pool was idle is no task's.
        }
        dispatch();
        const std::vector<pollfd> sockets = poll_workers();
        const double elapsed = tick();
        auto worker = workers_.begin();
        for (const pollfd& socket : sockets) {
            worker->seconds += elapsed;
            const bool lives = socket.revents != 0 ? read_from(*worker) : check_time(*worker);
            worker = lives ? std::next(worker) : workers_.erase(worker);
        }
        dispatch(); // The workers go on while the caller records their outcomes.
        return std::exchange(replies_, {});
    }

private:
    std::size_t running() const {
        return std::ranges::count_if(workers_,
                                     [](const PoolWorker& worker) { return worker.task.has_value(); });
    }

    /// A retry has a new worker and no other beside it, in case memory that others held was the cause.
    void dispatch() {
        if (waiting_.empty() && !retries_.empty() && running() == 0) {
            stop_workers();
            waiting_.push_back(std::move(retries_.front()));
            retries_.pop_front();
        }
        while (!waiting_.empty() && std::cmp_less(running(), count_)) {
            const auto at_once = static_cast<int>(std::min<std::size_t>(count_, running() + waiting_.size()));
            PoolWorker& worker = idle_worker();
            const FileJob& job = worker.task.emplace(std::move(waiting_.front())).job;
            waiting_.pop_front();
            worker.seconds = 0;
            // If it has died, the next poll shows that.
            worker.process.channel().send(
                {std::to_string(std::max(core_count() / at_once, 1)), job.model, job.picture});
        }
    }

    PoolWorker& idle_worker() {
        const auto idle =
            std::ranges::find_if(workers_, [](const PoolWorker& worker) { return !worker.task; });
        if (idle != workers_.end()) {
            return *idle;
        }
        PoolWorker& worker = workers_.emplace_back(options_.command);
        worker.process.channel().send({options_.setup});
        return worker;
    }

    std::vector<pollfd> poll_workers() {
        std::vector<pollfd> sockets;
        sockets.reserve(workers_.size());
        for (PoolWorker& worker : workers_) {
            sockets.push_back({worker.process.channel().descriptor(), POLLIN, 0});
        }
        poll(sockets.data(), sockets.size(), 100);
        return sockets;
    }

    /// Seconds since the last call. A long gap means that the run was suspended, which is no model's fault.
    double tick() {
        const auto now = std::chrono::steady_clock::now();
        const std::chrono::duration<double> gap =
            now - std::max(std::exchange(last_tick_, now), now - longest_tick);
        return gap.count();
    }

    /// This and `check_time` return whether the worker is kept.
    bool read_from(PoolWorker& worker) {
        Channel& channel = worker.process.channel();
        if (!channel.fill()) {
            handle_death(worker);
            return false;
        }
        while (std::optional<Message> message = channel.take()) {
            worker.seconds = 0;
            if (std::exchange(worker.is_ready, true) && worker.task) {
                replies_.push_back({std::move(*worker.task), std::move(*message), {}});
                worker.task.reset();
            }
        }
        return true;
    }

    bool check_time(const PoolWorker& worker) {
        if (!worker.is_ready && worker.seconds > seconds_to_start) {
            throw Error(fmt::format("a worker process did not start within {} seconds", seconds_to_start));
        }
        if (!worker.is_ready || !worker.task || worker.seconds <= worker.task->timeout) {
            return true;
        }
        replies_.push_back({*worker.task,
                            {},
                            fmt::format("timed out after {} seconds: --timeout or timeout= allows more",
                                        worker.task->timeout)});
        return false;
    }

    void handle_death(PoolWorker& worker) {
        worker.process.wait(std::chrono::seconds(10));
        if (!worker.is_ready && !worker.process.was_signalled()) {
            throw Error(
                fmt::format("a worker process {} before it could start", worker.process.describe_end()));
        }
        if (worker.task && worker.task->is_retry) {
            replies_.push_back({*worker.task, {}, "its worker " + worker.process.describe_end()});
        } else if (worker.task) {
            retries_.emplace_back(*worker.task).is_retry = true;
        }
    }

    static constexpr std::chrono::seconds longest_tick{1};

    WorkerPoolOptions options_;
    int count_;
    std::deque<WorkerTask> waiting_;
    std::deque<WorkerTask> retries_;
    std::list<PoolWorker> workers_;
    std::vector<WorkerReply> replies_;
    std::chrono::steady_clock::time_point last_tick_ = std::chrono::steady_clock::now();
};

WorkerPool::WorkerPool(WorkerPoolOptions options) : state_(std::make_unique<State>(std::move(options))) {}
WorkerPool::~WorkerPool() { close(); }
void WorkerPool::close() { state_->stop_workers(); }

UriReader WorkerPool::uri_reader() {
    return [this](const std::filesystem::path& model) -> std::optional<std::vector<std::string>> {
        state_->submit(0, {model, {}}, 1);
        std::vector<WorkerReply> replies;
        while (replies.empty()) {
            replies = state_->wait();
        }
        const Message& message = replies.front().message;
        return message.empty() ? std::nullopt : std::optional(Message(message.begin() + 1, message.end()));
    };
}

void WorkerPool::submit(std::size_t id, const FileJob& job, std::size_t frames) {
    state_->submit(id, job, frames);
}
bool WorkerPool::is_busy() const { return state_->is_busy(); }

std::vector<FinishedJob> WorkerPool::wait() {
    std::vector<FinishedJob> finished;
    for (const auto& [task, message, failure] : state_->wait()) {
        finished.push_back({task.id, failure.empty() ? outcome_of(message)
                                                     : FileOutcome{fmt::format(
                                                           "{}: {}", task.job.model.string(), failure)}});
    }
    return finished;
}

} // namespace burnish::detail
