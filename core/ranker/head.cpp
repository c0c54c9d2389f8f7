#include "core/ranker/head.h"

#include <ATen/ATen.h>
#include <ATen/Parallel.h>

namespace taxo::ranker {
namespace {

constexpr std::int64_t kWidth = 16;

at::Tensor fixedWeights(int inputs) {
    std::vector<float> weights(shortlist::kAllInputs);
    weights[shortlist::kMargin] = Head::kMarginWeight;
    weights[shortlist::kMeaningMargin] = Head::kMeaningWeight;
    weights.resize(inputs);
    return at::tensor(weights);
}

/// What an untrained head goes by, and so all that a project without labels has.
at::Tensor startingWeights(int inputs) {
    std::vector<float> weights(shortlist::kAllInputs);
    weights[shortlist::kShareLogit] = 2.5F;
    weights.resize(inputs);
    return at::tensor(weights);
}

std::unique_ptr<model::StructureEncoder> makeStructure(const TrainSettings& settings,
                                                       std::span<const float> priors,
                                                       model::Parameters& parameters) {
    if (settings.structure == "none") return nullptr;
    const std::vector<float> ones(priors.size(), 1);
    const auto make = settings.structure == "treelstm" ? model::makeTreeLstm : model::makeHierarchyGcn;
    return make({kWidth, settings.layers.value_or(1)}, settings.priors ? priors : ones, parameters);
}

}  // namespace

HeadBatch::HeadBatch(const shortlist::Shortlists& lists)
    : inputs(at::from_blob(const_cast<float*>(lists.inputs.data()),
                           {static_cast<std::int64_t>(lists.rowCount()), lists.width})),
      forest(model::Forest::of(lists.nodes.items, lists.parentRows)) {}

Head::Head(const TrainSettings& settings, int inputs, std::span<const float> priors,
           model::Parameters parameters)
    : parameters_(std::move(parameters)),
      fixed_(fixedWeights(inputs)),
      isFree_(fixed_.eq(0).to(at::kFloat)),
      direct_(parameters_.add("direct", startingWeights(inputs))),
      directBias_(parameters_.add("direct_bias", at::full({1}, 0.5F))),
      toState_(parameters_.uniform("to_state", {inputs, kWidth}, 0.35)),
      stateBias_(parameters_.uniform("state_bias", {kWidth}, 0.2)),
      fromState_(parameters_.uniform("from_state", {kWidth, kWidth}, 0.35)),
      fromMessages_(parameters_.uniform("from_messages", {kWidth, kWidth}, 0.35)),
      hiddenBias_(parameters_.add("hidden_bias", at::full({kWidth}, 0.3))),
      output_(parameters_.uniform("output", {kWidth}, 0)),
      structure_(makeStructure(settings, priors, parameters_)) {}

at::Tensor Head::logits(const HeadBatch& batch, const model::Pass& pass) const {
    const at::Tensor states = at::addmm(stateBias_, batch.inputs, toState_).relu_();
    at::Tensor hidden = at::addmm(hiddenBias_, states, fromState_);
    if (structure_) hidden.addmm_(structure_->forward(states, batch.forest, pass), fromMessages_);
    const at::Tensor direct = at::addmv(directBias_, batch.inputs, at::addcmul(fixed_, direct_, isFree_));
    return at::addmv(direct, hidden.relu_(), output_);
}

SerialTorch::SerialTorch() : threads_(at::get_num_threads()) {
    at::set_num_threads(1);
}

void SerialTorch::join() {
    at::internal::lazy_init_num_threads();
}

SerialTorch::~SerialTorch() {
    at::set_num_threads(threads_);
}

}  // namespace taxo::ranker
