#pragma once

#include "core/classifier/classifier.h"
#include "core/sparse/solver.h"

namespace taxo::shortlist {

/// The head has to learn from scores like those of new texts, so it gets them from models that didn't see the
/// text. Each fold also loses all texts of a few leaves, to show the head how a node without examples looks.
struct Folds {
    std::vector<sparse::LeftOut> leftOut;
    std::vector<std::vector<std::int64_t>> heldOut;  ///< The examples to score with each fold's model.
};

/// As few folds as give the head enough texts: one for a large corpus, or with fine-tuning,
/// and none without examples.
Folds drawFolds(const TrainingTask& task);

}  // namespace taxo::shortlist
