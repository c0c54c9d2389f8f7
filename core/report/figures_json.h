#pragma once

#include "core/evaluation/comparison.h"
#include "core/evaluation/evaluation.h"
#include "core/evaluation/precision_target.h"
#include "core/evaluation/study.h"

/// What the verbs print with --json. docs/evaluation.md lists the keys.
namespace taxo {

Json evaluationJson(const HeldOut& cases, const Evaluation& evaluation,
                    const std::vector<NodeFigures>& nodes);
/// A node's figures, with its confusions and its precision-recall curve.
Json nodeDetailsJson(const HeldOut& cases, const std::vector<NodeFigures>& nodes, NodeIndex node,
                     Weighting weighting);
Json comparisonJson(const Comparison& comparison);
Json studyJson(const std::vector<StudyResult>& results);
Json coverageJson(const CoveragePoint& point);
Json coverageJson(const std::vector<CoveragePoint>& curve);

}  // namespace taxo
