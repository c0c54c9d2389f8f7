#pragma once

#include "core/kernels/block_product.h"
#include "core/model/parameters.h"

namespace taxo::model {

/// Adam over a network's weights. Of a weight with a sparse gradient, only the rows in that gradient move.
class Adam {
public:
    Adam(const Parameters& parameters, double rate);

    /// Applies the gradients and clears them.
    void step();

    void setRate(double rate) { step_.rate = rate; }
    /// Multiplies the rate for one weight.
    void scaleRate(const at::Tensor& weight, double factor) { slotOf(weight).rateFactor = factor; }

    /// Takes the coming step for one block of a CPU weight, during the backward pass. This object must
    /// outlive it.
    kernels::BlockUpdate blockUpdate(const at::Tensor& weight);

private:
    struct Slot {
        at::Tensor weight;
        at::Tensor mean;
        at::Tensor variance;
        double rateFactor = 1;
    };

    Slot& slotOf(const at::Tensor& weight);
    void apply(const Slot& slot, const at::Tensor& gradient) const;
    void applyToRows(const Slot& slot, const at::Tensor& gradient) const;

    std::vector<Slot> slots_;
    kernels::AdamStep step_;
};

}  // namespace taxo::model
