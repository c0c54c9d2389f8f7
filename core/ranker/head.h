#pragma once

#include "core/jobs/settings.h"
#include "core/model/structure_encoder.h"
#include "core/shortlist/inputs.h"

namespace taxo::ranker {

/// Shortlists as tensors. They must outlive it.
struct HeadBatch {
    explicit HeadBatch(const shortlist::Shortlists& lists);

    at::Tensor inputs;
    model::Forest forest;
};

/// Turns shortlists into logits. A node's inputs become a state, the structure encoder passes the states
/// along the shortlist's edges, and a small network corrects the n-gram margin with what comes out.
class Head {
public:
    /// The margins' own parts in the logit. They are fixed, so that evidence keeps its meaning.
    static constexpr float kMarginWeight = 2;
    static constexpr float kMeaningWeight = 1;

    /// `settings` must have its defaults filled in.
    Head(const TrainSettings& settings, int inputs, std::span<const float> priors,
         model::Parameters parameters);

    /// One for each row.
    at::Tensor logits(const HeadBatch& batch, const model::Pass& pass = {}) const;

    const model::Parameters& parameters() const { return parameters_; }
    /// Null without a structure encoder.
    const model::StructureEncoder* structure() const { return structure_.get(); }

private:
    model::Parameters parameters_;
    at::Tensor fixed_;
    at::Tensor isFree_;
    at::Tensor direct_;
    at::Tensor directBias_;
    at::Tensor toState_;
    at::Tensor stateBias_;
    at::Tensor fromState_;
    at::Tensor fromMessages_;
    at::Tensor hiddenBias_;
    at::Tensor output_;
    std::unique_ptr<model::StructureEncoder> structure_;
};

/// While it lives, libtorch stays on the calling thread. The head's operations are too small to share out,
/// and its results then don't depend on the number of threads.
class SerialTorch {
public:
    SerialTorch();
    ~SerialTorch();
    SerialTorch(const SerialTorch&) = delete;
    SerialTorch& operator=(const SerialTorch&) = delete;

    /// For each other thread that calls libtorch meanwhile. MKL would start a team of its own there.
    static void join();

private:
    int threads_;
};

}  // namespace taxo::ranker
