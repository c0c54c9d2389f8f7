#pragma once

#include <functional>

#include "core/base/files.h"
#include "core/base/json.h"

/// The worker reads a request a line: {"generation", "job", ...}. It answers with any number of events,
/// such as {"generation", "type": "progress", "stage", "fraction"}, and then one of
/// {"generation", "type": "result", ...} and {"generation", "type": "error", "message", "usage"}.
/// docs/worker.md lists the jobs.
namespace taxo {

/// taxoscope-worker beside the running program, unless TAXOSCOPE_WORKER names another.
Path workerProgram();

/// Runs one job in a new worker and returns its result. A failed job, or a worker that dies, throws.
/// If `onEvent` throws, the worker is stopped.
Json runJob(const Json& request, const std::function<void(const Json& event)>& onEvent);

/// The same for `predict`, where the worker reads and writes this program's standard streams itself. It gets
/// the request as its argument, and answers on standard error.
Json runStreamingJob(const Json& request, const std::function<void(const Json& event)>& onEvent);

}  // namespace taxo
