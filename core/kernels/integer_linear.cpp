#include "core/kernels/integer_linear.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/kernels/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/integer_linear.cpp"
#include <hwy/aligned_allocator.h>
#include <hwy/foreach_target.h>
// Must follow foreach_target.h.
#include "core/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace taxo::kernels::HWY_NAMESPACE {
namespace {

using Part = hn::CappedTag<float, 8>;
using Sums = hn::RebindToSigned<Part>;
using Pairs = hn::Repartition<int16_t, Part>;
using Plan = IntegerLinear::Plan;

constexpr int64_t kPart = hn::MaxLanes(Part());
constexpr int64_t kPanel = 2 * kPart;
constexpr int64_t kTileRows = 6;
/// Of every scaled row. It leaves room for rounding.
constexpr float kLength = 32'000;
static_assert(FrozenLinear::kRows % kTileRows == 0);

/// Returns what a step is worth.
float roundRow(const float* row, int64_t width, int16_t* steps) {
    Vec squares = all(0);
    forStretches(width, [&](auto at) HWY_ATTR { squares = hn::MulAdd(at.load(row), at.load(row), squares); });
    const float unit = std::max(std::sqrt(sum(squares)), 1e-20F) / kLength;
    const hn::Rebind<int16_t, Part> narrow;
    for (int64_t at = 0; at < width; at += kPart)
        hn::StoreU(
            hn::DemoteTo(narrow, hn::NearestInt(hn::LoadU(Part(), row + at) * hn::Set(Part(), 1 / unit))),
            narrow, steps + at);
    return unit;
}

void packWeights(const float* weight, Plan& plan) {
    std::vector<int16_t> steps(plan.inputs);
    plan.panels.resize(plan.inputs * (plan.outputs + kPanel));
    for (int64_t output = 0; output < plan.outputs; ++output) {
        plan.units.push_back(roundRow(weight + output * plan.inputs, plan.inputs, steps.data()));
        int16_t* column = &plan.panels[output / kPanel * kPanel * plan.inputs + output % kPanel * 2];
        for (int64_t input = 0; input < plan.inputs; input += 2)
            std::copy_n(&steps[input], 2, column + input * kPanel);
    }
}

/// With the error function of Abramowitz and Stegun, 7.1.26.
HWY_INLINE hn::Vec<Part> gelu(hn::Vec<Part> value) {
    const Part part;
    const auto size = hn::Abs(value);
    const auto t = hn::Set(part, 1) / hn::MulAdd(size, hn::Set(part, 0.2316419F), hn::Set(part, 1));
    auto tail = hn::Set(part, 1.061405429F);
    for (const float term : {-1.453152027F, 1.421413741F, -0.284496736F, 0.254829592F})
        tail = hn::MulAdd(tail, t, hn::Set(part, term));
    tail *= t * hn::Exp(part, hn::Max(value * value * hn::Set(part, -0.5F), hn::Set(part, -60)));
    return hn::NegMulAdd(size * hn::Set(part, 0.5F), tail, hn::ZeroIfNegative(value));
}

/// kTileRows rows by one panel, whose sums stay in registers.
HWY_NOINLINE void multiplyTile(const int16_t* rows, const int16_t* panel, int64_t inputs, int32_t* tile) {
    std::array<hn::Vec<Sums>, 2 * kTileRows> sums;
    sums.fill(hn::Zero(Sums()));
    for (int64_t input = 0; input < inputs; input += 2, panel += 2 * kPanel) {
        const auto left = hn::LoadU(Pairs(), panel);
        const auto right = hn::LoadU(Pairs(), panel + kPanel);
#pragma GCC unroll 6
        for (int64_t row = 0; row < kTileRows; ++row) {
            int32_t pair = 0;
            hwy::CopyBytes<sizeof pair>(rows + row * inputs + input, &pair);
            const auto factors = hn::BitCast(Pairs(), hn::Set(Sums(), pair));
            sums[2 * row] += hn::WidenMulPairwiseAdd(Sums(), factors, left);
            sums[2 * row + 1] += hn::WidenMulPairwiseAdd(Sums(), factors, right);
        }
    }
#pragma GCC unroll 12
    for (int64_t at = 0; at < 2 * kTileRows; ++at) hn::StoreU(sums[at], Sums(), tile + at * kPart);
}

void multiplyIntegers(const Plan& plan, const float* input, float* output) {
    thread_local hwy::AlignedVector<int16_t> steps;
    steps.resize(std::max<std::size_t>(steps.size(), FrozenLinear::kRows * plan.inputs));
    std::array<float, FrozenLinear::kRows> units{};
    for (int64_t row = 0; row < FrozenLinear::kRows; ++row)
        units[row] = roundRow(input + row * plan.inputs, plan.inputs, &steps[row * plan.inputs]);

    const Part part;
    std::array<int32_t, FrozenLinear::kRows * kPanel> sums{};
    for (int64_t first = 0; first < plan.outputs; first += kPanel) {
        for (int64_t row = 0; row < FrozenLinear::kRows; row += kTileRows)
            multiplyTile(&steps[row * plan.inputs], &plan.panels[first * plan.inputs], plan.inputs,
                         &sums[row * kPanel]);
        for (int64_t at = 0; at < std::ssize(sums); at += kPart) {
            const int64_t row = at / kPanel;
            const int64_t column = first + at % kPanel;
            if (column >= plan.outputs) continue;
            float* target = output + row * plan.outputs + column;
            auto value = hn::MulAdd(hn::ConvertTo(part, hn::LoadU(Sums(), &sums[at])),
                                    hn::LoadU(part, &plan.units[column]) * hn::Set(part, units[row]),
                                    hn::LoadU(part, &plan.bias[column]));
            if (plan.then == FrozenLinear::Then::Add) value += hn::LoadU(part, target);
            hn::StoreU(plan.then == FrozenLinear::Then::Gelu ? gelu(value) : value, part, target);
        }
    }
}

bool isAvx2() {
    return HWY_TARGET == HWY_AVX2;
}

}  // namespace
}  // namespace taxo::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace taxo::kernels {

HWY_EXPORT(packWeights);
HWY_EXPORT(multiplyIntegers);
HWY_EXPORT(isAvx2);

bool IntegerLinear::paysOff() {
    return HWY_DYNAMIC_DISPATCH(isAvx2)();
}

IntegerLinear::IntegerLinear(const float* weight, const float* bias, int64_t inputs, int64_t outputs,
                             FrozenLinear::Then then)
    : plan_{inputs, outputs, then, {bias, bias + outputs}} {
    HWY_DYNAMIC_DISPATCH(packWeights)(weight, plan_);
}

void IntegerLinear::operator()(const void* input, float* output) const {
    HWY_DYNAMIC_DISPATCH(multiplyIntegers)(plan_, static_cast<const float*>(input), output);
}

}  // namespace taxo::kernels
#endif
