#pragma once

#include "core/prediction/explanation.h"
#include "core/sparse/reader.h"

namespace taxo::shortlist {

/// The `top` likeliest nodes and then the rest of `also`, with their probabilities, logits, priors and
/// evidence. `logits` has every node's, and `marginWeight` is the factor of the n-gram margin in them.
std::vector<NodeExplanation> explainNodes(const sparse::Reader& reader, const Scores& scores,
                                          std::span<const float> logits, float marginWeight,
                                          std::span<const float> priors, int top, const NodeSet& also);

}  // namespace taxo::shortlist
