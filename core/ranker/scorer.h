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

    const shortlist::Calibration& calibration(NodeIndex node) const {
        return taxonomy->isLeaf(node) ? ofLeaves : ofInnerNodes;
    }
    /// Calibrated, by row.
    std::vector<float> logits(const shortlist::Shortlists& lists, const model::Pass& pass = {}) const;
    /// By text, with no child above its parent.
    std::vector<Scores> scores(const shortlist::Shortlists& lists) const;
};

}  // namespace taxo::ranker
