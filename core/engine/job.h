#pragma once

#include "core/engine/open_run.h"

/// The worker's jobs, as docs/worker.md describes them. Each returns its result or throws.
namespace taxo::engine {

struct Job {
    const Json& request;
    std::function<void(Json event)> emit;
    Progress progress;
    RunCache& runs;

    Path projectFile() const;
    std::optional<RunId> run() const;
    void note(std::string_view message) const;
};

Json train(const Job& job);
Json estimate(const Job& job);
Json crossValidate(const Job& job);
Json score(const Job& job);
Json explain(const Job& job);
Json edges(const Job& job);
Json words(const Job& job);
Json suspects(const Job& job);
Json load(const Job& job);
Json predict(const Job& job);

}  // namespace taxo::engine
