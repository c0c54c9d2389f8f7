#pragma once

#include "core/evaluation/node_figures.h"
#include "core/store/documents.h"
#include "core/store/history.h"

namespace taxo::ui {

/// What the project holds. It needs no model.
struct Census {
    StepId position{};
    DocumentCounts documents;
    std::vector<std::int64_t> inBranch;  ///< Labelled documents, for each node.
    std::vector<float> priors;           ///< From those.
    EditsSince unseen;                   ///< By the current run.
};

/// How the current run does on the held-out documents.
struct Verdict {
    explicit Verdict(HeldOut judged);

    HeldOut cases;
    std::vector<NodeFigures> nodes;
    Metrics metrics;  ///< By texts, without the exact match.
};

struct Judgement {
    StepId position{};
    std::shared_ptr<const Verdict> verdict;
};

/// After a few edits, both of these go on from the earlier result and read only the edited documents.
///
/// `seen` is the position that the current run saw. `earlier` may be null.
Census takeCensus(const Project& project, std::optional<StepId> seen, const Census* earlier);
/// `earlier` has no verdict, or one of the same scope and predictions.
Judgement judgeRun(const Project& project, const Scope& scope, const RunPredictions& predictions,
                   const Judgement& earlier, const Progress& progress);

}  // namespace taxo::ui
