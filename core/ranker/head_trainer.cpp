#include "core/ranker/head_trainer.h"

#include <ATen/ATen.h>

namespace taxo::ranker {
namespace {

constexpr double kRate = 0.03;
/// A node's own weights see few texts, and would learn them by heart at the full rate.
constexpr double kNodeRate = 0.02;
constexpr double kEdgeRate = 0.1;
constexpr std::size_t kMostSteps = 40;
constexpr std::size_t kTextsPerStep = 60;

}  // namespace

HeadTrainer::HeadTrainer(const Head& head, std::span<const Exercise> exercises, int epochs,
                         std::uint64_t seed)
    : head_(head), adam_(head.parameters(), kRate), random_(seed) {
    std::size_t texts = 0;
    for (const Exercise& exercise : exercises) {
        const auto count = static_cast<double>(exercise.lists.textCount());
        batches_.push_back(
            {HeadBatch(exercise.lists), at::tensor(exercise.targets), at::tensor(exercise.weights) / count});
        texts += exercise.lists.textCount();
    }
    // A handful of texts must not move the head far from its start.
    stepsPerEpoch_ = std::min(kMostSteps, (texts + kTextsPerStep - 1) / kTextsPerStep);
    steps_ = stepsPerEpoch_ * epochs;
    for (const auto& [name, weight] : head.parameters().all()) {
        if (name.ends_with("_biases")) adam_.scaleRate(weight, kNodeRate);
        if (name.ends_with("edges")) adam_.scaleRate(weight, kEdgeRate);
    }
}

double HeadTrainer::runEpoch() {
    const at::AutoGradMode gradients(true);
    double total = 0;
    for (std::size_t taken = 0; taken < stepsPerEpoch_; ++taken, ++step_) {
        if (step_ % batches_.size() == 0) std::ranges::shuffle(batches_, random_);
        const Batch& batch = batches_[step_ % batches_.size()];
        const at::Tensor logits = head_.logits(batch.rows, {.training = true});
        const at::Tensor values = logits.detach();
        total +=
            at::binary_cross_entropy_with_logits(values, batch.targets, batch.weights, {}, at::Reduction::Sum)
                .item<double>();
        logits.backward((values.sigmoid() - batch.targets) * batch.weights);
        adam_.setRate(kRate * static_cast<double>(steps_ - step_) / static_cast<double>(steps_));
        adam_.step();
    }
    return total / static_cast<double>(std::max<std::size_t>(stepsPerEpoch_, 1));
}

}  // namespace taxo::ranker
