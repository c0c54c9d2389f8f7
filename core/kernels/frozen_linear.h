#pragma once

#include <cstdint>
#include <memory>

namespace taxo::kernels {

/// A linear layer whose weights no longer change, so they are laid out once as the processor wants them.
/// It always takes the same number of rows, and so a row's result never depends on the others.
class FrozenLinear {
public:
    static constexpr int64_t kRows = 96;

    enum class Then {
        Store,
        Add,   ///< To what the output holds.
        Gelu,  ///< The output is the next product's factor, so it is bfloat16 if `mixed`.
    };

    /// The weight is [outputs, inputs]. Make it inside inShares, so that oneDNN plans for one core.
    FrozenLinear(const float* weight, const float* bias, int64_t inputs, int64_t outputs, Then then,
                 bool mixed, int64_t rows = kRows);

    /// Runs on the calling thread, and any number may. The input is bfloat16 if `mixed`, and else float32.
    void operator()(const void* input, void* output) const;

private:
    struct Plan;
    std::shared_ptr<const Plan> plan_;
};

}  // namespace taxo::kernels
