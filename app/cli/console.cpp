#include "app/cli/console.h"

#include <fmt/format.h>
#include <indicators/progress_bar.hpp>
#include <nlohmann/json.hpp>

#include "core/base/platform.h"
#include "core/jobs/worker_client.h"

namespace taxo::cli {
namespace {

void clearBar() {
    if (platform::errorStreamIsTerminal()) fmt::print(stderr, "\r\x1b[K");
}

}  // namespace

void printJson(const Json& value) {
    fmt::print("{}\n", toLine(value));
}

void say(std::string_view message) {
    clearBar();
    fmt::print(stderr, "{}\n", message);
}

Progress progressBar() {
    if (!platform::errorStreamIsTerminal()) return ignoreProgress;
    namespace option = indicators::option;
    const std::shared_ptr<indicators::ProgressBar> bar(
        new indicators::ProgressBar(option::BarWidth{30}, option::ShowPercentage{true},
                                    option::Stream{std::cerr}),
        [](const indicators::ProgressBar* done) {
            clearBar();
            delete done;
        });
    return [bar](std::string_view stage, double fraction) {
        bar->set_option(option::PostfixText{std::string(stage)});
        // A full bar would count as finished, and stay still through the next stage.
        bar->set_progress(static_cast<std::size_t>(std::clamp(fraction, 0.0, 0.99) * 100));
    };
}

Json runWithProgress(const Json& request, const std::function<void(const Json&)>& onEvent) {
    const Progress progress = progressBar();
    return runJob(request, [&](const Json& event) {
        if (event.at("type") == "progress")
            progress(event.value("stage", ""), event.value("fraction", 0.0));
        else if (onEvent)
            onEvent(event);
    });
}

}  // namespace taxo::cli
