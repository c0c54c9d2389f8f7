#pragma once

#include "core/review/item.h"
#include "core/store/predictions.h"

namespace taxo {

/// The documents without labels, in the order that teaches the model most: those that it is least sure of,
/// spread over the nodes, thin ones first. Without a run they come as they were imported.
/// It keeps what keepMostUrgent(most) does.
ReviewQueue findUnlabelled(const Project& project, const RunPredictions* predictions,
                           std::size_t most = SIZE_MAX);

/// The unlabelled documents whose every predicted label has at least this probability. Given to relabel() as
/// LabelOrigin::Model, they never count as truth.
std::vector<Relabelling> sureSuggestions(const Project& project, const RunPredictions& predictions,
                                         double least);
std::int64_t acceptSure(Project& project, const RunPredictions& predictions, double least);

/// The prediction's labels, or else its likeliest leaf.
Labels suggestionOf(const Taxonomy& taxonomy, const Prediction& prediction);

}  // namespace taxo
