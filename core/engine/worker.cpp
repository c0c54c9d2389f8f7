#include "core/engine/worker.h"

#include <nlohmann/json.hpp>

#include "core/engine/job.h"

namespace taxo::engine {
namespace {

/// At most ten events a second, from whichever threads.
Progress sparing(const std::function<void(Json)>& emit) {
    using Clock = std::chrono::steady_clock;
    return [&emit, next = std::make_shared<std::atomic<Clock::time_point>>()](std::string_view stage,
                                                                              double fraction) {
        if (Clock::now() < next->load()) return;
        *next = Clock::now() + std::chrono::milliseconds(100);
        emit({{"type", "progress"}, {"stage", stage}, {"fraction", fraction}});
    };
}

/// libtorch follows its messages with a stack trace.
std::string forUsers(std::string_view message) {
    if (message.find("can't allocate memory") != std::string_view::npos || message == std::bad_alloc().what())
        return phrase("There is not enough memory. Close other programs, or choose a smaller model.");
    return std::string(message.substr(0, message.find("\nException raised from")));
}

}  // namespace

Path Job::projectFile() const {
    return request.at("project").get<std::string>();
}

std::optional<RunId> Job::run() const {
    const Json wanted = request.value("run", Json());
    return wanted.is_null() ? std::nullopt : std::optional(wanted.get<RunId>());
}

void Job::note(std::string_view message) const {
    emit({{"type", "note"}, {"message", message}});
}

Json Worker::run(const Json& request, const std::function<void(Json)>& emit) {
    static const std::map<std::string, Json (*)(const Job&)> jobs{
        {"train", train},    {"estimate", estimate}, {"cross_validate", crossValidate},
        {"score", score},    {"explain", explain},   {"edges", edges},
        {"words", words},    {"suspects", suspects}, {"load", load},
        {"predict", predict}};
    const auto found = jobs.find(request.at("job"));
    if (found == jobs.end()) fail<UsageError>("The worker has no job {}.", toLine(request["job"]));
    return found->second({request, emit, sparing(emit), runs_});
}

void Worker::handle(std::string_view line) {
    Json generation;
    const std::function<void(Json)> emit = [&](Json message) {
        message["generation"] = generation;
        fmt::print(answers_, "{}\n", toLine(message));
        std::fflush(answers_);
    };
    try {
        const Json request = Json::parse(line);
        generation = request.value("generation", Json());
        Json result = run(request, emit);
        result["type"] = "result";
        emit(std::move(result));
    } catch (const std::exception& error) {
        emit({{"type", "error"},
              {"message", forUsers(error.what())},
              {"usage", dynamic_cast<const UsageError*>(&error) != nullptr}});
    }
}

}  // namespace taxo::engine
