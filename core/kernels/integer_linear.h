#pragma once

#include <vector>

#include "core/kernels/frozen_linear.h"

namespace taxo::kernels {

/// FrozenLinear's job in 16-bit integers, of which AVX2 multiplies twice as many as floats. oneDNN has no
/// such product. Each row and each output's weights are scaled to one length, so no sum can overflow, and a
/// value's rounding error is under a thousandth of its row's typical value.
class IntegerLinear {
public:
    /// Whether this processor has nothing faster.
    static bool paysOff();
    static bool suits(int64_t width) { return width % 8 == 0; }

    /// The weight is [outputs, inputs].
    IntegerLinear(const float* weight, const float* bias, int64_t inputs, int64_t outputs,
                  FrozenLinear::Then then);

    /// Takes FrozenLinear::kRows rows of floats, on the calling thread.
    void operator()(const void* input, float* output) const;

    struct Plan {
        int64_t inputs;
        int64_t outputs;
        FrozenLinear::Then then;
        std::vector<float> bias;
        std::vector<float> units;  ///< What a step of each output's weights is worth.
        /// For each panel of two vectors of outputs: for each pair of inputs, each output's pair of weights.
        std::vector<int16_t> panels;
    };

private:
    Plan plan_;
};

}  // namespace taxo::kernels
