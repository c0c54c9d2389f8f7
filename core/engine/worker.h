#pragma once

#include <cstdio>

#include "core/engine/open_run.h"

namespace taxo::engine {

/// Answers requests, one at a time, with lines of JSON.
class Worker {
public:
    explicit Worker(std::FILE* answers) : answers_(answers) {}

    void handle(std::string_view line);

private:
    Json run(const Json& request, const std::function<void(Json)>& emit);

    std::FILE* answers_;
    RunCache runs_;
};

}  // namespace taxo::engine
