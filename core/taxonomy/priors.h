#pragma once

#include "core/taxonomy/taxonomy.h"

namespace taxo {

/// How many texts lie in each node's branch. A text with two labels in one branch counts once.
struct NodeCounts {
    explicit NodeCounts(const Taxonomy& taxonomy) : inBranch(taxonomy.size()) {}
    void add(const Taxonomy& taxonomy, std::span<const NodeIndex> labels);

    std::vector<std::int64_t> inBranch;
    std::int64_t texts = 0;
};

/// P(child | parent) for each node: texts with it over texts with its parent, or over all texts at the top
/// level. The children of a node without texts share alike.
std::vector<float> priors(const Taxonomy& taxonomy, const NodeCounts& counts);

}  // namespace taxo
