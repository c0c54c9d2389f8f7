#pragma once

#include <map>

#include "core/store/predictions.h"
#include "tests/support/scratch.h"

namespace taxo::test {

/// Paths and their probabilities. An ancestor that is left out gets the highest one below it.
using PathScores = std::map<std::string, float>;

/// A complete, current run without a model, which has these scores for the documents 1, 2, …
RunId storeRun(Project& project, const std::vector<PathScores>& scores, const std::string& name = "made up");

/// A project on a ragged tree, with any number of labels a text, traffic and a metadata column. Its two runs
/// make errors of every kind, and the second is better. Some labels don't count as truth.
Project makeJudgedProject(const Path& file, unsigned seed, int documents = 400);

}  // namespace taxo::test
