#pragma once

#include <cstdint>

namespace taxo::kernels {

/// Whether this build has oneDNN, which the kernels multiply with. Without it, models use libtorch's
/// operators.
bool available();

/// Whether the processor multiplies bfloat16 itself. Emulated, it is several times slower than float32.
bool hasBfloat16();

enum class Write : bool { Replace, Add };

/// The three products of a linear layer y = x·wᵀ, each on the calling thread. Arrays are dense and row-major.
struct Product {
    int64_t rows;
    int64_t inputs;
    int64_t outputs;
    bool mixed;  ///< Rounds the factors to bfloat16. Sums stay float32.

    void forward(const float* x, const float* w, float* y, Write write) const;
    void inputGradient(const float* dy, const float* w, float* dx, Write write) const;
    void weightGradient(const float* dy, const float* x, float* dw, Write write) const;
};

}  // namespace taxo::kernels
