#pragma once

#include "core/kernels/block_product.h"
#include "core/model/parameters.h"
#include "core/model/pass.h"

namespace taxo::model {

at::Tensor dropout(const at::Tensor& values, double rate, const Pass& pass);

/// A linear layer over the last dimension.
struct Linear {
    Linear(const std::string& name, int64_t inputs, int64_t outputs, Parameters& parameters);
    at::Tensor operator()(const at::Tensor& input, const Pass& pass) const;

    at::Tensor weight;
    at::Tensor bias;
};

/// A linear layer with a block of weights for each node, [nodes, outputs, inputs]. These two hold most of
/// HiAGM.
struct NodeLinear {
    /// [texts, inputs] to [nodes, texts, outputs], then dropout. The bias is [nodes, outputs].
    at::Tensor spread(const at::Tensor& input, const Pass& pass) const;
    /// Dropout, then [nodes, texts, inputs] to [texts, outputs]. The bias is [outputs].
    at::Tensor gather(const at::Tensor& input, const Pass& pass) const;

    at::Tensor weight;
    at::Tensor bias;
    double dropoutRate = 0;
    /// If set, a fused backward pass hands it each block's gradient and never stores the whole.
    kernels::BlockUpdate update;
};

}  // namespace taxo::model
