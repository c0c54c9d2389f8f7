#pragma once

#include <cstdint>

namespace taxo::kernels {

struct Dropout {
    float rate = 0;
    uint32_t seed = 0;
};

struct AdamStep {
    static constexpr double kMeanDecay = 0.9;
    static constexpr double kVarianceDecay = 0.999;
    static constexpr double kEpsilon = 1e-8;

    double rate;
    int64_t number;  ///< From 1.
};

struct AdamState {
    float* weights;
    float* mean;
    float* variance;
};

/// Each runs on the calling thread. `position` is that of the first value in the whole array.
void applyDropout(const Dropout& dropout, int64_t position, const float* source, float* target,
                  int64_t length);
void applyAdam(const AdamStep& step, const AdamState& state, const float* gradient, int64_t length);
void toBfloat16(const float* source, uint16_t* target, int64_t length);

/// Adds `rows` rows of `source` to as many of `target`. A stride of 0 repeats a source row or sums into a
/// target row.
void addRows(const float* source, int64_t sourceStride, float* target, int64_t targetStride, int64_t rows,
             int64_t width);

/// Adds the gradient of `strength` · ½ Σ ‖row − parent's row‖², and returns the sum of squares.
float pullTowardsParents(const float* weights, float* gradient, const int64_t* parents, int64_t rows,
                         int64_t width, float strength);

}  // namespace taxo::kernels
