#pragma once

#include "core/kernels/elementwise.h"
#include "core/kernels/product.h"

#include <functional>

namespace taxo::kernels {

/// Receives a block's weight gradient while that is still in the cache, on any thread, and may overwrite it.
using BlockUpdate = std::function<void(int64_t block, float* gradient)>;

/// A linear layer cut into blocks that fit a core's cache: y[j] = x[j]·w[j]ᵀ + bias[j], with one array common
/// to all.
struct BlockProduct {
    enum class Common : uint8_t {
        Weights,  ///< x and y are [rows, width], taken some rows at a time
        Input,    ///< one x, spread to y[blocks, rows, outputs]
        Output,   ///< x[blocks, rows, inputs], summed into one y, with one bias
    };

    struct Gradients {
        float* x;
        float* w;  ///< Unused with an `update`.
        float* bias;
        BlockUpdate update;
    };

    Common common;
    int64_t blocks;  ///< Unused for common weights.
    Product product;
    Dropout dropout;  ///< Falls on y for a common input and on x for a common output.

    void forward(const float* x, const float* w, const float* bias, float* y) const;
    void backward(const float* x, const float* w, const float* dy, const Gradients& gradients) const;
};

}  // namespace taxo::kernels
