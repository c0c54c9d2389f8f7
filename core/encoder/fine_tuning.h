#pragma once

#include "core/encoder/runner.h"

namespace taxo::encoder {

/// Trains the layers so that each text's vector is nearest to those of its nodes, and returns the weights of
/// the epoch that did best on the validation texts. The vectors are the untrained encoder's: one for each
/// training text and one for each node.
Weights fineTune(const Runner& runner, const TrainingTask& task, std::span<const float> textVectors,
                 std::span<const float> nodeVectors);

}  // namespace taxo::encoder
