#pragma once

#include <cstdint>

/// What a transformer does between its products, each on the calling thread.
namespace taxo::kernels {

struct LayerNorm {
    const float* weight;
    const float* bias;
    int64_t width;
    float epsilon;

    void apply(float* rows, int64_t count) const;
};

struct SelfAttention {
    static constexpr int64_t kBlock = 8;  ///< A head's width is a multiple of this.

    int64_t heads;
    int64_t headWidth;
    /// Optional, [heads, 2 * reach - 1]: added to the score of query i for key j, at i - j + reach - 1.
    const float* distanceBias;
    int64_t reach;

    /// Over one text. Each row of `qkv` has a token's queries, keys and values.
    void apply(const float* qkv, int64_t tokens, float* output) const;
};

}  // namespace taxo::kernels
