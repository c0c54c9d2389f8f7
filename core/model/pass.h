#pragma once

namespace taxo::model {

/// How a network is run.
struct Pass {
    bool training = false;  ///< With dropout.
    bool fused =
        false;  ///< With the CPU kernels of core/kernels, rather than libtorch's operators on any device.
    bool mixed = false;     ///< Large products round their factors to bfloat16.
    bool upward = true;     ///< Off to measure what children add to their parents,
    bool downward = true;   ///< and parents to their children.
    bool integers = false;  ///< A frozen encoder rounds its factors to 16-bit integers instead.

    double dropout(double rate) const { return training ? rate : 0; }
};

}  // namespace taxo::model
