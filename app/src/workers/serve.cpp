#include <burnish/app/detail/worker_pool.hpp>

#include "workers/protocol.hpp"

#include <burnish/core/threads.hpp>
#include <burnish/gltf/detail/model_files.hpp>

#include <sys/prctl.h>

#include <csignal>
#include <fstream>

namespace burnish {
namespace {

void become_worker() {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    prctl(PR_SET_NAME, "burnish-worker");
    // When memory runs out, the kernel should kill a worker, and not the process that keeps the report.
    std::ofstream("/proc/self/oom_score_adj") << 1000;
}

Message uris_as_message(const std::filesystem::path& model) {
    try {
        Message message = detail::read_uris(model);
        message.emplace(message.begin());
        return message;
    } catch (const std::exception&) {
        return {}; // Its job will report it.
    }
}

} // namespace

void detail::serve_jobs(const std::function<PictureOptions(const std::string& setup)>& make_options) {
    become_worker();
    Channel pool{Descriptor(STDIN_FILENO)};
    const Message setup = pool.receive();
    if (setup.empty()) {
        return;
    }
    const PictureOptions options = make_options(setup.front());
    if (!pool.send({})) { // The parent died before the signal for its death was set.
        return;
    }
    std::optional<FileWorker> worker;
    for (Message request = pool.receive(); !request.empty(); request = pool.receive()) {
        set_thread_count(std::stoi(request.at(RequestField::threads)));
        const FileJob job{request.at(RequestField::model), request.at(RequestField::picture)};
        if (job.picture.empty()) {
            pool.send(uris_as_message(job.model));
        } else {
            pool.send(message_of((worker ? *worker : worker.emplace(options)).run(job)));
        }
    }
}

} // namespace burnish
