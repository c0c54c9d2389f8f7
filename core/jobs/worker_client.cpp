#include "core/jobs/worker_client.h"

#include <nlohmann/json.hpp>
#include <reproc++/reproc.hpp>

#include <array>

#include "core/base/error.h"
#include "core/base/platform.h"

namespace taxo {

Path workerProgram() {
    const char* chosen = std::getenv("TAXOSCOPE_WORKER");
    return chosen ? Path(chosen) : platform::programFolder() / "taxoscope-worker";
}

Json runJob(const Json& request, const std::function<void(const Json&)>& onEvent) {
    reproc::options options;
    options.stop = {{reproc::stop::kill, reproc::infinite}};
    options.redirect.err.type = reproc::redirect::parent;
    reproc::process worker;
    if (const auto error = worker.start(std::vector{workerProgram().string()}, options))
        fail("{}: the worker can't be started: {}.", workerProgram().string(), error.message());

    const std::string line = toLine(request) + '\n';
    worker.write(reinterpret_cast<const std::uint8_t*>(line.data()), line.size());
    std::string pending;
    for (std::array<std::uint8_t, 65536> buffer{};;) {
        const auto [size, error] = worker.read(reproc::stream::out, buffer.data(), buffer.size());
        if (error)
            fail(
                "The worker stopped before it was done, perhaps for lack of memory. The project is "
                "unharmed.");
        pending.append(buffer.begin(), buffer.begin() + size);
        for (std::size_t end = 0; (end = pending.find('\n')) != std::string::npos;
             pending.erase(0, end + 1)) {
            Json message = Json::parse(std::string_view(pending).substr(0, end));
            if (message.at("type") == "result") return message;
            if (message["type"] != "error")
                onEvent(message);
            else if (message.value("usage", false))
                throw UsageError(message.value("message", ""));
            else
                throw Error(message.value("message", ""));
        }
    }
}

}  // namespace taxo
