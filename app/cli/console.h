#pragma once

#include "core/base/json.h"
#include "core/base/progress.h"

namespace taxo::cli {

/// A line of JSON on standard output.
void printJson(const Json& value);
/// A line for people, on standard error.
void say(std::string_view message);

/// Draws a bar on standard error where that is a terminal. The bar goes with the last copy of the result.
Progress progressBar();

/// Runs a job in the worker, with a bar for its progress. Its other events go to `onEvent`.
Json runWithProgress(const Json& request, const std::function<void(const Json&)>& onEvent = {});

}  // namespace taxo::cli
