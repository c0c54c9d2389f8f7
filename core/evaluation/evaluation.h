#pragma once

#include "core/evaluation/bootstrap.h"
#include "core/evaluation/curves.h"
#include "core/evaluation/losses.h"
#include "core/evaluation/node_figures.h"
#include "core/evaluation/slices.h"

namespace taxo {

/// The paper gives each node at 0.5 or more, whatever its parent has, and averages Macro-F1 over all nodes.
struct PaperRule {
    double microF1 = 0;
    double macroF1 = 0;
    std::int64_t inconsistentTexts = 0;  ///< Those that get a node without its parent.
};

PaperRule paperRuleOf(const HeldOut& cases);

/// Everything that is told of a run as a whole.
struct Evaluation {
    Weighting weighting = Weighting::Texts;
    Estimate estimate;
    PaperRule paperRule;
    ErrorCounts errors;
    std::vector<Loss> losses;
    Slicings slicings;
    Calibration calibration;
    std::optional<double> precisionTarget;
    std::int64_t editedTestLabels = 0;  ///< Since the run began.
};

Evaluation evaluate(const Project& project, const HeldOut& cases, Weighting weighting, std::size_t losses,
                    const Progress& progress = ignoreProgress);

/// At most `count` nodes, by falling loss: the texts, or their traffic, that they miss or get wrongly. An
/// inner node is ranked by what it loses beyond its children, so that it doesn't crowd them out.
std::vector<NodeIndex> worstNodes(const Taxonomy& taxonomy, const std::vector<NodeFigures>& figures,
                                  Weighting weighting, std::size_t count);

/// "the test split", or "all labelled texts, cross-validated".
std::string describe(const Scope& scope);

}  // namespace taxo
