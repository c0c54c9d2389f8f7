#pragma once

#include "core/classifier/classifier.h"
#include "core/evaluation/metrics.h"
#include "core/shortlist/statistics.h"

namespace taxo::shortlist {

/// Held-out texts' labels and scores.
struct Trial {
    std::vector<const NodeSet*> labels;
    std::vector<Scores> scores;

    void add(const NodeSet& right, Scores given);
    Metrics metrics(const Taxonomy& taxonomy, const DecisionRule& rule) const;
};

/// For a model without validation texts.
DecisionRule usualRule(const LabelStatistics& statistics);

/// The rule with the best Micro-F1 plus a share of Macro-F1. Where every training text has one path at most,
/// so has every prediction.
DecisionRule chooseRule(const Taxonomy& taxonomy, const LabelStatistics& statistics, const Trial& trial);

/// The validation examples that are worth the time: all of them, or an even sample of very many.
std::vector<const Example*> validationSample(const TrainingTask& task);

std::vector<std::string> textsOf(std::span<const Example* const> examples);

}  // namespace taxo::shortlist
