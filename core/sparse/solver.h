#pragma once

#include "core/base/progress.h"
#include "core/sparse/problem.h"
#include "core/sparse/weights.h"

namespace taxo::sparse {

/// A linear support vector machine for each node. Its margin is near 1 for the node's texts, and -1 or
/// below for others.
struct LinearModel {
    WeightIndex weights;
    std::vector<float> bias;
};

/// Which texts a model must not see. Texts past the end are seen.
using LeftOut = std::vector<bool>;

enum class Models { FoldsAndWhole, FoldsOnly };

/// A model for each fold, and last the model of all texts, which goes on from the last fold's and so costs
/// less. The result doesn't depend on the number of threads.
std::vector<LinearModel> fitLinear(const Problem& problem, std::span<const LeftOut> folds, std::uint64_t seed,
                                   const Progress& progress, Models wanted = Models::FoldsAndWhole);

}  // namespace taxo::sparse
