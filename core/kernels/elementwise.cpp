#include "core/kernels/elementwise.h"

#include <cmath>

#include "core/kernels/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/elementwise.cpp"
#include <hwy/foreach_target.h>
// Must follow foreach_target.h.
#include "core/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace taxo::kernels::HWY_NAMESPACE {
namespace {

void dropoutLanes(const Dropout& dropout, int64_t position, const float* source, float* target,
                  int64_t length) {
    const DropoutFactors factors(dropout.rate);
    const uint32_t seed = dropout.seed;
    forStretches(length, [=](auto at) HWY_ATTR {
        at.store(at.load(source) * factors(randomBits(seed, position + at.offset)), target);
    });
}

void adamLanes(const AdamStep& step, AdamState state, const float* gradient, int64_t length) {
    const auto number = static_cast<double>(step.number);
    const double correction = std::sqrt(1 - std::pow(AdamStep::kVarianceDecay, number));
    const auto rate =
        static_cast<float>(step.rate * correction / (1 - std::pow(AdamStep::kMeanDecay, number)));
    const auto epsilon = static_cast<float>(AdamStep::kEpsilon * correction);
    forStretches(length, [=](auto at) HWY_ATTR {
        const Vec slope = at.load(gradient);
        Vec mean = at.load(state.mean);
        Vec variance = at.load(state.variance);
        mean += all(static_cast<float>(1 - AdamStep::kMeanDecay)) * (slope - mean);
        variance += all(static_cast<float>(1 - AdamStep::kVarianceDecay)) * (slope * slope - variance);
        at.store(mean, state.mean);
        at.store(variance, state.variance);
        at.add(all(-rate) * mean / (hn::Sqrt(variance) + all(epsilon)), state.weights);
    });
}

void bfloat16Lanes(const float* source, uint16_t* target, int64_t length) {
    forStretches(length, [=](auto at) HWY_ATTR {
        const hn::Rebind<uint16_t, Floats> halves;
        const Bits rounded = hn::BitCast(Words(), at.load(source)) + hn::Set(Words(), 0x8000);
        at.storeAs(halves, hn::TruncateTo(halves, hn::ShiftRight<16>(rounded)), target);
    });
}

void addRowLanes(const float* source, int64_t sourceStride, float* target, int64_t targetStride, int64_t rows,
                 int64_t width) {
    for (int64_t row = 0; row < rows; ++row)
        addScaled(target + row * targetStride, 1, source + row * sourceStride, width);
}

float pullLanes(const float* weights, float* gradient, const int64_t* parents, int64_t rows, int64_t width,
                float strength) {
    Vec squares = all(0);
    for (int64_t row = 0; row < rows; ++row) {
        const int64_t parent = parents[row];
        if (parent < 0) continue;
        forStretches(width, [&](auto at) HWY_ATTR {
            const Vec gap = at.load(weights + row * width) - at.load(weights + parent * width);
            squares += gap * gap;
            at.add(all(strength) * gap, gradient + row * width);
            at.add(all(-strength) * gap, gradient + parent * width);
        });
    }
    return sum(squares);
}

}  // namespace
}  // namespace taxo::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace taxo::kernels {

HWY_EXPORT(dropoutLanes);
HWY_EXPORT(adamLanes);
HWY_EXPORT(bfloat16Lanes);
HWY_EXPORT(addRowLanes);
HWY_EXPORT(pullLanes);

void applyDropout(const Dropout& dropout, int64_t position, const float* source, float* target,
                  int64_t length) {
    HWY_DYNAMIC_DISPATCH(dropoutLanes)(dropout, position, source, target, length);
}

void applyAdam(const AdamStep& step, const AdamState& state, const float* gradient, int64_t length) {
    HWY_DYNAMIC_DISPATCH(adamLanes)(step, state, gradient, length);
}

void toBfloat16(const float* source, uint16_t* target, int64_t length) {
    HWY_DYNAMIC_DISPATCH(bfloat16Lanes)(source, target, length);
}

void addRows(const float* source, int64_t sourceStride, float* target, int64_t targetStride, int64_t rows,
             int64_t width) {
    HWY_DYNAMIC_DISPATCH(addRowLanes)(source, sourceStride, target, targetStride, rows, width);
}

float pullTowardsParents(const float* weights, float* gradient, const int64_t* parents, int64_t rows,
                         int64_t width, float strength) {
    return HWY_DYNAMIC_DISPATCH(pullLanes)(weights, gradient, parents, rows, width, strength);
}

}  // namespace taxo::kernels
#endif
