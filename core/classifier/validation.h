#pragma once

#include "core/classifier/classifier.h"
#include "core/evaluation/metrics.h"

namespace taxo {

Metrics validationMetrics(const Taxonomy& taxonomy, std::span<const Example> examples,
                          std::span<const Scores> scores, const DecisionRule& rule);

std::vector<std::string> textsOf(std::span<const Example> examples);

/// P(node | parent) among the examples.
std::vector<float> priorsOf(const Taxonomy& taxonomy, std::span<const Example> examples);

}  // namespace taxo
