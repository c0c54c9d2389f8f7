#pragma once

#include "core/kernels/elementwise.h"

#include <ATen/core/Tensor.h>

#include <functional>
#include <vector>

namespace taxo::model {

/// From the contiguous gradient of a result to those of the inputs, in order. An undefined one counts as
/// none.
using Backward = std::function<std::vector<at::Tensor>(const at::Tensor& slope)>;

/// Ties what a kernel computed into autograd. Returns an alias, so `backward` may hold `result` without a
/// cycle.
at::Tensor withGradient(const at::Tensor& result, const std::vector<at::Tensor>& inputs, Backward backward);

/// The memory of a contiguous CPU tensor, or null for an undefined one.
float* floats(const at::Tensor& tensor);

/// A mask's seed, from libtorch's generator.
kernels::Dropout drawDropout(double rate);

}  // namespace taxo::model
