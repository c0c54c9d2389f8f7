#pragma once

#include "core/prediction/scores.h"

namespace taxo {

/// How probabilities become labels. The defaults are the paper's rule.
struct DecisionRule {
    /// Every node at or above this is given.
    float threshold = 0.5F;
    /// The likeliest path is given too, as far down as its nodes reach this.
    float bestPathFloor = 0.5F;
    /// The analyst's precision target: a label below this backs off to its deepest ancestor that isn't.
    float backOffBelow = 0;
    /// Each node's own threshold, in percent of `threshold`. Empty: 100 for all.
    std::vector<std::uint8_t> thresholdPercent;
    /// What `backOffBelow` was fitted for, from 0 to 1.
    std::optional<double> precisionTarget;

    float thresholdOf(NodeIndex node) const {
        return node < thresholdPercent.size() ? threshold * thresholdPercent[node] / 100 : threshold;
    }

    bool operator==(const DecisionRule&) const = default;
};

/// The deepest labels.
NodeSet decode(const Taxonomy& taxonomy, const Scores& scores, const DecisionRule& rule);

void to_json(Json& json, const DecisionRule& rule);
void from_json(const Json& json, DecisionRule& rule);

}  // namespace taxo
