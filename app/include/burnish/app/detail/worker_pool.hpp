#pragma once
/// Worker processes for the jobs of a `FileRun`, so that a model that hangs or crashes fails alone.

#include <burnish/app/files.hpp>

namespace burnish::detail {

struct WorkerPoolOptions {
    /// A program that calls `serve_jobs`, and its arguments.
    std::vector<std::string> command{};
    /// What `serve_jobs` makes the picture's options from.
    std::string setup{};
    /// The most workers at once. By default the usable cores, up to 4.
    std::optional<int> count{};
    /// Seconds for each model. By default ten minutes for each of its frames.
    std::optional<double> timeout{};
    /// Called about ten times a second while waiting. It may throw.
    std::function<void()> checkpoint{};
};

struct FinishedJob {
    std::size_t id;
    FileOutcome outcome;
};

/// Workers start when they are needed. They end with the pool, or with the thread that started them.
class WorkerPool {
public:
    explicit WorkerPool(WorkerPoolOptions options);
    WorkerPool(const WorkerPool&) = delete;
    WorkerPool& operator=(const WorkerPool&) = delete;
    ~WorkerPool();

    /// A `UriReader` that parses the model in a worker. It is for a pool that has no jobs yet.
    UriReader uri_reader();

    void submit(std::size_t id, const FileJob& job, std::size_t frames);
    bool is_busy() const;
    /// The jobs that end within a tenth of a second. One whose worker dies is tried once more, with no other
    /// at work. Throws `Error` if the command does not get as far as `serve_jobs`.
    std::vector<FinishedJob> wait();
    /// Ends the workers, as destruction does. No call may follow.
    void close();

private:
    class State;
    std::unique_ptr<State> state_;
};

/// The body of a worker process. It returns when the pool ends.
void serve_jobs(const std::function<PictureOptions(const std::string& setup)>& make_options);

} // namespace burnish::detail
