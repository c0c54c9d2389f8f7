#pragma once

#include <ATen/core/Tensor.h>

#include <optional>
#include <vector>

#include "core/kernels/frozen_linear.h"
#include "core/similar/word_index.h"

namespace taxo::ranker {

/// Finds the nearest of many whitened unit vectors by trying them all. Both sides are rounded to bytes, whose
/// products are exact in bfloat16 too, so the quickest arithmetic gives the same answer on every processor.
class NearestVectors {
public:
    static constexpr std::int64_t kBatch = 64;

    NearestVectors() = default;
    /// Takes what `rounded` gives.
    explicit NearestVectors(at::Tensor bytes);

    static at::Tensor rounded(const at::Tensor& unitVectors);
    const at::Tensor& bytes() const { return bytes_; }

    /// For each of at most kBatch points, the `count` nearest with their cosines, nearest first.
    std::vector<std::vector<Neighbour>> find(const at::Tensor& points, std::size_t count) const;

private:
    void multiply(const at::Tensor& queries, float* products) const;

    at::Tensor bytes_;
    std::optional<kernels::FrozenLinear> frozen_;
    at::Tensor floats_;  ///< Only without `frozen_`.
};

}  // namespace taxo::ranker
