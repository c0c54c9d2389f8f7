#pragma once

#include "core/evaluation/bootstrap.h"
#include "core/evaluation/losses.h"
#include "core/evaluation/node_figures.h"

namespace taxo {

/// Two runs on the documents that both have scored, against today's labels.
struct Comparison {
    struct NodeChange {
        Tally before;
        Tally after;
        std::int64_t labelled = 0;  ///< Texts in the branch, and those of them that changed.
        std::int64_t fixed = 0;
        std::int64_t broken = 0;

        double f1Change() const { return after.f1() - before.f1(); }
        bool isUncertain() const { return labelled < kFewTexts; }
    };

    std::shared_ptr<const Taxonomy> taxonomy;
    RunId before{};
    Scope scope;  ///< With the later run.
    std::int64_t texts = 0;
    Metrics metricsBefore;
    Metrics metricsAfter;
    Estimate change;
    Amount fixed;  ///< Wrong before, and exactly right after.
    Amount broken;
    std::vector<NodeChange> nodes;
    /// Test labels that were edited after the earlier run began. Agreeing with it favours that run.
    std::int64_t editedTestLabels = 0;

    /// Whether the change's interval leaves out zero.
    bool exceedsNoise(double Metrics::* metric) const {
        return change.low.*metric > 0 || change.high.*metric < 0;
    }
    /// The nodes with a fixed or broken text, or a changed F1, by how many texts that concerns.
    std::vector<NodeIndex> mostChanged(std::size_t count) const;
    /// "Run 4 is better than run 3: Micro-F1 +1.2, which is more than noise."
    std::string verdict() const;
};

/// The last complete run before this one that isn't part of a study.
std::optional<RunId> runBefore(const std::vector<Run>& runs, RunId run);

Comparison compareRuns(const Project& project, RunId before, const Scope& after,
                       Weighting weighting = Weighting::Texts, const Progress& progress = ignoreProgress);

}  // namespace taxo
