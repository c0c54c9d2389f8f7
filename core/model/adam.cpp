#include "core/model/adam.h"

#include "core/model/kernel_gradient.h"

#include <ATen/ATen.h>

namespace taxo::model {

Adam::Adam(const Parameters& parameters, double rate) : step_{rate, 1} {
    for (const auto& [name, weight] : parameters.all())
        slots_.push_back({weight, at::zeros_like(weight), at::zeros_like(weight)});
}

void Adam::step() {
    const at::NoGradGuard noGradients;
    for (const Slot& slot : slots_) {
        const at::Tensor gradient = std::exchange(slot.weight.mutable_grad(), at::Tensor());
        if (gradient.defined() && gradient.is_sparse()) {
            applyToRows(slot, gradient.coalesce());
        } else if (gradient.defined()) {
            apply(slot, gradient.contiguous());
        }
    }
    ++step_.number;
}

kernels::BlockUpdate Adam::blockUpdate(const at::Tensor& weight) {
    return [this, &slot = slotOf(weight), length = weight.stride(0)](int64_t block, const float* gradient) {
        const int64_t start = block * length;
        kernels::applyAdam(
            {step_.rate * slot.rateFactor, step_.number},
            {floats(slot.weight) + start, floats(slot.mean) + start, floats(slot.variance) + start}, gradient,
            length);
    };
}

Adam::Slot& Adam::slotOf(const at::Tensor& weight) {
    return *std::ranges::find_if(slots_, [&](const Slot& slot) { return slot.weight.is_same(weight); });
}

void Adam::apply(const Slot& slot, const at::Tensor& gradient) const {
    using Step = kernels::AdamStep;
    const Step step{step_.rate * slot.rateFactor, step_.number};
    if (gradient.is_cpu()) {
        kernels::applyAdam(step, {floats(slot.weight), floats(slot.mean), floats(slot.variance)},
                           floats(gradient), gradient.numel());
        return;
    }
    at::_fused_adam_({slot.weight}, {gradient}, {slot.mean}, {slot.variance}, {},
                     {at::full({}, step.number, gradient.options())}, step.rate, Step::kMeanDecay,
                     Step::kVarianceDecay, 0, Step::kEpsilon, false, false);
}

void Adam::applyToRows(const Slot& slot, const at::Tensor& gradient) const {
    const at::Tensor rows = gradient.indices()[0];
    const Slot part{slot.weight.index_select(0, rows), slot.mean.index_select(0, rows),
                    slot.variance.index_select(0, rows), slot.rateFactor};
    apply(part, gradient.values().contiguous());
    slot.weight.index_copy_(0, rows, part.weight);
    slot.mean.index_copy_(0, rows, part.mean);
    slot.variance.index_copy_(0, rows, part.variance);
}

}  // namespace taxo::model
