#pragma once

#include <random>

#include "core/model/adam.h"
#include "core/ranker/exercises.h"

namespace taxo::ranker {

/// Minimises the binary cross-entropy with Adam, at a rate that falls to 0 by the last epoch.
class HeadTrainer {
public:
    /// The head and the exercises must outlive it.
    HeadTrainer(const Head& head, std::span<const Exercise> exercises, int epochs, std::uint64_t seed);

    /// Returns the mean loss of a text.
    double runEpoch();

private:
    struct Batch {
        HeadBatch rows;
        at::Tensor targets;
        at::Tensor weights;
    };

    const Head& head_;
    model::Adam adam_;
    std::vector<Batch> batches_;
    std::mt19937_64 random_;
    std::size_t stepsPerEpoch_ = 0;
    std::size_t steps_ = 0;
    std::size_t step_ = 0;
};

}  // namespace taxo::ranker
