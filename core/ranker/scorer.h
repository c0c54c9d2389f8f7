#pragma once

#include "core/prediction/scores.h"
#include "core/ranker/head.h"
#include "core/shortlist/calibration.h"

namespace taxo::ranker {

/// The last step of a model: from shortlists to calibrated probabilities.
struct Scorer {
    std::shared_ptr<const Taxonomy> taxonomy;
    Head head;
    shortlist::Calibration ofLeaves;
    shortlist::Calibration ofInnerNodes;
    /// Applied last, since that leaf is what people read, and the cap at its parent leaves it too modest.
    shortlist::Calibration ofLikeliestLeaf;

    const shortlist::Calibration& calibration(NodeIndex node) const {
        return taxonomy->isLeaf(node) ? ofLeaves : ofInnerNodes;
    }
    /// Calibrated, by row.
    std::vector<float> logits(const shortlist::Shortlists& lists, const model::Pass& pass = {}) const;
    /// By text, with no child above its parent.
    std::vector<Scores> scores(const shortlist::Shortlists& lists) const;
};

/// Null if no leaf is listed.
const Score* likeliestLeaf(const Taxonomy& taxonomy, const Scores& scores);

}  // namespace taxo::ranker
