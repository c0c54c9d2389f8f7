#pragma once

#include <memory>

#include "core/prediction/decoding.h"
#include "core/taxonomy/matching.h"

namespace taxo {

/// Turns a model's scores, over the tree that it was trained on, into a prediction over today's tree.
/// `predict`, `evaluate` and the window all go through it, so they give the same labels.
class Labeller {
public:
    Labeller(std::shared_ptr<const Taxonomy> model, std::shared_ptr<const Taxonomy> today, DecisionRule rule,
             const Successors& successors = {});

    /// A label whose node is gone falls back to its nearest ancestor that is left.
    Prediction label(Scores scores) const;

    const Taxonomy& modelTaxonomy() const { return *model_; }
    const Taxonomy& taxonomy() const { return *today_; }
    const DecisionRule& rule() const { return rule_; }
    /// Today's node for each of the model's.
    const NodeMatches& matches() const { return matches_; }

private:
    Scores translate(const Scores& scores) const;

    std::shared_ptr<const Taxonomy> model_;
    std::shared_ptr<const Taxonomy> today_;
    DecisionRule rule_;
    NodeMatches matches_;
    bool sameTree_ = true;
};

}  // namespace taxo
