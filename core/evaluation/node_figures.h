#pragma once

#include "core/evaluation/held_out.h"
#include "core/evaluation/metrics.h"

namespace taxo {

/// With fewer labelled texts than this, a node's ratios say little.
inline constexpr int kFewTexts = 5;

/// How a run does on one node. Every figure covers the node's whole branch.
struct NodeFigures {
    Tally texts;
    Tally traffic;
    std::int64_t errors = 0;  ///< Texts with an error whose label or prediction lies in the branch.
    double lostTraffic = 0;   ///< Their weight.

    const Tally& tally(Weighting weighting) const {
        return weighting == Weighting::Traffic ? traffic : texts;
    }
    bool isUncertain() const { return texts.wanted < kFewTexts; }
};

/// One for each node of the cases' tree.
std::vector<NodeFigures> nodeFigures(const HeldOut& cases);

}  // namespace taxo
