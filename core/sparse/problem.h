#pragma once

#include "core/sparse/analyser.h"
#include "core/taxonomy/taxonomy.h"

namespace taxo::sparse {

/// Texts, and the nodes that each has. A node's other texts are its negatives.
struct Problem {
    const TextVectors& vectors;
    const Rows<NodeIndex>& nodes;  ///< By text, ascending, with ancestors.
    std::span<const float> costs;  ///< By text: how much a mistake on it counts, about 1.
    NodeIndex nodeCount = 0;
};

}  // namespace taxo::sparse
