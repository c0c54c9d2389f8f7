#pragma once

#include "core/base/text.h"
#include "core/prediction/scores.h"

namespace taxo {

struct NodeExplanation {
    NodeIndex node = 0;
    float logit = 0;
    float probability = 0;
    float prior = 0;
    std::vector<float> attention;  ///< The model's own weight on each token. Empty if it has none.
    std::vector<float> evidence;   ///< Each token's contribution to the logit.
    /// What the structure encoder's messages added to the logit.
    float fromParent = 0;
    float fromChildren = 0;
};

/// Why a model scores one text as it does.
struct Explanation {
    std::vector<Token> tokens;
    std::vector<NodeExplanation> nodes;  ///< Likeliest first.
    NodeSet labels;
    bool pinned = false;
};

/// The edge from a node's parent to it.
struct EdgeWeights {
    float prior = 0;  ///< P(child | parent) in the model's training texts.
    /// What training made of the weights, which start at the prior and at 1. None without a structure
    /// encoder.
    std::optional<float> down;
    std::optional<float> up;
};

struct WeightedWord {
    std::string word;
    float weight = 0;
};

}  // namespace taxo
