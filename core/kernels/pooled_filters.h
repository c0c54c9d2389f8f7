#pragma once

#include <cstdint>
#include <span>

namespace taxo::kernels {

/// Convolutions, ReLU and max-pooling in one, over texts whose tokens lie end to end.
/// Only each filter's winning window has a gradient, which makes the backward pass nearly free.
struct PooledFilters {
    std::span<const int64_t> starts;  ///< Each text's first token, then the number of tokens.
    std::span<const int64_t> sizes;   ///< The kernel sizes.
    int64_t filters;                  ///< For each size.
    int64_t channels;
    bool mixed;
    const float* tokens;  ///< [tokens, channels]
    const float* taps;    ///< [Σ sizes, filters, channels]

    /// `pooled` and `winners` are [texts, sizes, filters]. A winner is its window's first token, which may be
    /// padding.
    void forward(const float* biases, float* pooled, float* winners) const;

    /// `dPooled` must be 0 where `pooled` is. The gradients are added to.
    void backward(const float* winners, const float* dPooled, float* dTokens, float* dTaps) const;
};

}  // namespace taxo::kernels
