#include "core/jobs/worker_client.h"

#include <nlohmann/json.hpp>
#include <reproc++/reproc.hpp>

#include <array>

#include "core/base/error.h"
#include "core/base/platform.h"

namespace taxo {
namespace {

using OnEvent = std::function<void(const Json&)>;

/// Whether the line held the job's result. What isn't a message is a library's own warning, and passed on.
bool takeLine(std::string_view line, const OnEvent& onEvent, Json& message) {
    message = Json::parse(line, nullptr, false);
    if (!message.contains("type")) {
        fmt::print(stderr, "{}\n", line);
        return false;
    }
    if (message["type"] == "result") return true;
    if (message["type"] == "error") {
        if (message.value("usage", false)) throw UsageError(message.value("message", ""));
        throw Error(message.value("message", ""));
    }
    onEvent(message);
    return false;
}

Json awaitResult(reproc::process& worker, reproc::stream stream, const OnEvent& onEvent) {
    std::string pending;
    for (std::array<std::uint8_t, 65536> buffer{};;) {
        const auto [size, error] = worker.read(stream, buffer.data(), buffer.size());
        if (error)
            fail(
                "The worker stopped before it was done, perhaps for lack of memory. The project is "
                "unharmed.");
        pending.append(buffer.begin(), buffer.begin() + size);
        for (std::size_t end = 0; (end = pending.find('\n')) != std::string::npos; pending.erase(0, end + 1))
            if (Json message; takeLine(std::string_view(pending).substr(0, end), onEvent, message))
                return message;
    }
}

reproc::process startWorker(std::vector<std::string> arguments, reproc::options& options) {
    arguments.insert(arguments.begin(), workerProgram().string());
    options.stop = {{reproc::stop::kill, reproc::infinite}};
    reproc::process worker;
    if (const auto error = worker.start(arguments, options))
        fail("{}: the worker can't be started: {}.", arguments.front(), error.message());
    return worker;
}

}  // namespace

Path workerProgram() {
    const char* chosen = std::getenv("TAXOSCOPE_WORKER");
    return chosen ? Path(chosen) : platform::programFolder() / "taxoscope-worker";
}

Json runJob(const Json& request, const OnEvent& onEvent) {
    reproc::options options;
    options.redirect.err.type = reproc::redirect::parent;
    reproc::process worker = startWorker({}, options);
    const std::string line = toLine(request) + '\n';
    std::ignore = worker.write(reinterpret_cast<const std::uint8_t*>(line.data()), line.size());
    std::ignore = worker.close(reproc::stream::in);
    Json result = awaitResult(worker, reproc::stream::out, onEvent);
    std::ignore = worker.wait(reproc::infinite);  // so that it has closed the project
    return result;
}

Json runStreamingJob(const Json& request, const OnEvent& onEvent) {
    reproc::options options;
    options.redirect.in.type = options.redirect.out.type = reproc::redirect::parent;
    options.redirect.err.type = reproc::redirect::pipe;
    reproc::process worker = startWorker({toLine(request)}, options);
    return awaitResult(worker, reproc::stream::err, onEvent);
}

}  // namespace taxo
