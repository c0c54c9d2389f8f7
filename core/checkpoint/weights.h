#pragma once

#include "core/checkpoint/release.h"
#include "core/model/parameters.h"

namespace taxo::checkpoint {

/// The release's tensors under Taxoscope's names and in its layout: nodes in pre-order, and a weight per
/// edge. It only moves numbers, so it serves for gradients too.
model::Tensors convertWeights(const model::Tensors& state, const Release& release);

}  // namespace taxo::checkpoint
