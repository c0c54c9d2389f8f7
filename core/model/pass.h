#pragma once

namespace taxo::model {

/// How a network is run.
struct Pass {
    bool training = false;  ///< With dropout.
    bool fused =
        false;  ///< With the CPU kernels of core/kernels, rather than libtorch's operators on any device.
    bool mixed = false;    ///< Large products round their factors to bfloat16.
    bool upward = true;    ///< Off to measure what children add to their parents,
    bool downward = true;  ///< and parents to their children.

    double dropout(double rate) const { return training ? rate : 0; }
};

}  // namespace taxo::model
