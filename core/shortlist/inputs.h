#pragma once

#include <array>
#include <span>

#include "core/sparse/rows.h"
#include "core/taxonomy/taxonomy.h"

namespace taxo::shortlist {

/// What a sentence encoder's vector says about one text, by node. All empty without an encoder.
struct Meaning {
    std::span<const float> margins;       ///< On the scale of the n-grams' margins.
    std::span<const float> labelCosines;  ///< With the node's name, path and description.
    std::span<const float> votes;         ///< Of the nearest training texts, from 0 to 1.
    float nearest = 0;                    ///< The cosine with the nearest of those.

    bool empty() const { return margins.empty(); }
};

/// What the head knows of one node for one text, each scaled to about -1 to 1. Stored heads depend on the
/// order.
enum Input {
    kMargin,
    kShareLogit,  ///< The branch's part in a softmax over the shortlist.
    kShare,
    kBestSibling,
    kBestLabel,
    kLikelyLabels,
    kTextLength,
    kLogCount,
    kScarcity,
    kNoExamples,
    kIsLeaf,
    kIsTop,
    kLogPrior,
    kParentEnds,  ///< How often a label stops at the parent.
    kBias,
    kCompanions,
    kBestCompanion,
    kNameCosine,
    kNameCoverage,
    kBestSiblingName,
    kBestName,
    kAttendedMargin,
    kAttendedName,
    kAttendedPlace,
    kAttendedRarity,
    kCounterEvidence,
    kNgramInputs,
    kMeaningMargin = kNgramInputs,
    kMeaningLead,
    kLabelCosine,
    kLabelLead,
    kVotes,
    kNearest,
    kAllInputs,
};

/// Several texts' shortlists, a row for each node, ascending within a text.
struct Shortlists {
    int width = 0;  ///< Inputs in a row.
    sparse::Rows<NodeIndex> nodes;
    std::vector<int> parentRows;  ///< -1 at the top level.
    std::vector<float> inputs;
    /// By text: 1, but near 0 for a text that is like nothing that the model has seen.
    std::vector<float> trust;

    std::size_t textCount() const { return nodes.size(); }
    std::size_t rowCount() const { return parentRows.size(); }
};

}  // namespace taxo::shortlist
