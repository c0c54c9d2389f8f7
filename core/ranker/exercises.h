#pragma once

#include "core/ranker/first_stage.h"
#include "core/ranker/scorer.h"
#include "core/shortlist/rule_choice.h"

namespace taxo::ranker {

/// A batch of held-out texts' shortlists, and for each row whether it is right and how much it counts.
struct Exercise {
    shortlist::Shortlists lists;
    std::vector<const NodeSet*> labels;
    std::vector<float> targets;
    std::vector<float> weights;
};

/// Without `costs`, all examples count alike.
std::vector<Exercise> exercisesOf(const FirstStage& stage, const Taxonomy& taxonomy,
                                  std::span<const Example* const> examples, const at::Tensor& vectors,
                                  std::span<const float> costs = {});

shortlist::Trial trialOf(const Scorer& scorer, std::span<const Exercise> exercises);

}  // namespace taxo::ranker
