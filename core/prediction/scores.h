#pragma once

#include "core/taxonomy/taxonomy.h"

namespace taxo {

struct Score {
    NodeIndex node = 0;
    float probability = 0;

    bool operator==(const Score&) const = default;
};

/// A text's likely nodes and their ancestors, ascending by node. A node that is left out counts as 0.
using Scores = std::vector<Score>;

/// A run keeps every score from here up, and only some below.
inline constexpr float kNegligible = 0.01F;

struct Prediction {
    NodeSet labels;  ///< The deepest nodes.
    Scores scores;
};

float probabilityOf(std::span<const Score> scores, NodeIndex node);

/// The probability of the surest label, or 0 without one.
float confidence(const Prediction& prediction);

/// What is worth keeping of all of a text's scores: nodes at 1% or more, the best five nodes, the best five
/// leaves, and the ancestors of those.
Scores pruned(const Taxonomy& taxonomy, const Scores& scores);

/// The leaves and labels of a prediction that a person would pick from, likeliest first.
std::vector<Score> suggestions(const Taxonomy& taxonomy, const Prediction& prediction, std::size_t count);

}  // namespace taxo
