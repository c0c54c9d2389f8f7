#include "core/kernels/gru.h"

#include "core/kernels/team.h"

#include <algorithm>
#include <vector>

#include "core/kernels/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/gru.cpp"
#include <hwy/foreach_target.h>
// Must follow foreach_target.h.
#include "core/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace taxo::kernels::HWY_NAMESPACE {
namespace {

struct Gates {
    Vec reset;
    Vec update;
    Vec fresh;
};

/// Three vectors, `stride` apart, each times its own square matrix. Two rows a turn hide the additions'
/// latency.
template <class At>
HWY_INLINE Gates products(At at, const float* vectors, int64_t stride, const float* matrices, int64_t width) {
    const auto addRow = [&](Gates& sums, int64_t row) HWY_ATTR {
        sums.reset = hn::MulAdd(all(vectors[row]), at.load(matrices + row * width), sums.reset);
        sums.update =
            hn::MulAdd(all(vectors[stride + row]), at.load(matrices + (width + row) * width), sums.update);
        sums.fresh = hn::MulAdd(all(vectors[2 * stride + row]), at.load(matrices + (2 * width + row) * width),
                                sums.fresh);
    };
    Gates even{all(0), all(0), all(0)};
    Gates odd = even;
    for (int64_t row = 0; row + 1 < width; row += 2) {
        addRow(even, row);
        addRow(odd, row + 1);
    }
    if (width % 2 == 1) addRow(even, width - 1);
    return {even.reset + odd.reset, even.update + odd.update, even.fresh + odd.fresh};
}

/// One text in one direction.
struct Walk {
    int64_t direction;
    int64_t first;
    int64_t length;

    Walk(const Gru& gru, int64_t index)
        : direction(index / (std::ssize(gru.starts) - 1)),
          first(gru.starts[index % (gru.starts.size() - 1)]),
          length(gru.starts[index % (gru.starts.size() - 1) + 1] - first) {}

    int64_t token(int64_t step) const { return first + (direction == 0 ? step : length - 1 - step); }
    int64_t slot(int64_t step) const { return token(step) * 2 + direction; }
};

void forwardWalk(const Walk& walk, int64_t width, const Gru::Forward& pass, const float* previous) {
    const float* const weights = pass.weights + walk.direction * 3 * width * width;
    const float* const biases = pass.biases + walk.direction * 3 * width;
    for (int64_t step = 0; step < walk.length; ++step) {
        const float* const inputs =
            pass.inputs + (pass.rows[walk.token(step)] * 2 + walk.direction) * 3 * width;
        float* const state = pass.states + walk.slot(step) * width;
        forStretches(width, [&](auto at) HWY_ATTR {
            const Gates recurrent = products(at, previous, 0, weights, width);
            const Vec reset = sigmoid(at.load(inputs) + recurrent.reset + at.load(biases));
            const Vec update = sigmoid(at.load(inputs + width) + recurrent.update + at.load(biases + width));
            const Vec remembered = recurrent.fresh + at.load(biases + 2 * width);
            const Vec fresh = tanh(at.load(inputs + 2 * width) + reset * remembered);
            at.store(fresh + update * (at.load(previous) - fresh), state);
            if (pass.gates != nullptr) {
                float* const gates = pass.gates + walk.slot(step) * 4 * width;
                at.store(reset, gates);
                at.store(update, gates + width);
                at.store(fresh, gates + 2 * width);
                at.store(remembered, gates + 3 * width);
            }
        });
        previous = state;
    }
}

void forwardLanes(const Gru& gru, const Share& share, const Gru::Forward& pass) {
    const std::vector<float> zeros(gru.width);
    for (int64_t index = share.begin; index < share.end; ++index)
        forwardWalk(Walk(gru, index), gru.width, pass, zeros.data());
}

void backwardWalk(const Walk& walk, const Gru& gru, const Gru::Backward& pass, float* carried) {
    const int64_t width = gru.width;
    const float* const weights = pass.weights + walk.direction * 3 * width * width;
    for (int64_t step = walk.length - 1; step >= 0; --step) {
        const int64_t slot = walk.slot(step);
        const int64_t row = walk.direction * gru.starts.back() + walk.token(step);
        const float* const gates = pass.gates + slot * 4 * width;
        float* const dInputs = pass.dInputs + slot * 3 * width;
        float* const dRecurrent = pass.dRecurrent + row * 3 * width;
        forStretches(width, [&](auto at) HWY_ATTR {
            const Vec previous = step == 0 ? all(0) : at.load(pass.states + walk.slot(step - 1) * width);
            const Gates gate{at.load(gates), at.load(gates + width), at.load(gates + 2 * width)};
            const Vec slope = at.load(pass.dStates + slot * width) + at.load(carried);
            const Vec dFresh = slope * (all(1) - gate.update) * (all(1) - gate.fresh * gate.fresh);
            const Vec dUpdate = slope * (previous - gate.fresh) * gate.update * (all(1) - gate.update);
            const Vec dReset = dFresh * at.load(gates + 3 * width) * gate.reset * (all(1) - gate.reset);
            for (float* const target : {dInputs, dRecurrent}) {
                at.store(dReset, target);
                at.store(dUpdate, target + width);
            }
            at.store(dFresh, dInputs + 2 * width);
            at.store(dFresh * gate.reset, dRecurrent + 2 * width);
            at.store(previous, pass.previous + row * width);
            at.store(slope * gate.update, carried);
        });
        forStretches(width, [&](auto at) HWY_ATTR {
            const Gates back = products(at, dRecurrent, width, weights, width);
            at.add(back.reset + back.update + back.fresh, carried);
        });
    }
}

void backwardLanes(const Gru& gru, const Share& share, const Gru::Backward& pass) {
    std::vector<float> carried(gru.width);
    for (int64_t index = share.begin; index < share.end; ++index) {
        std::ranges::fill(carried, 0);
        backwardWalk(Walk(gru, index), gru, pass, carried.data());
    }
}

}  // namespace
}  // namespace taxo::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace taxo::kernels {

HWY_EXPORT(forwardLanes);
HWY_EXPORT(backwardLanes);

void Gru::forward(const Forward& pass) const {
    inShares(2 * (std::ssize(starts) - 1),
             [&](const Share& share) { HWY_DYNAMIC_DISPATCH(forwardLanes)(*this, share, pass); });
}

void Gru::backward(const Backward& pass) const {
    inShares(2 * (std::ssize(starts) - 1),
             [&](const Share& share) { HWY_DYNAMIC_DISPATCH(backwardLanes)(*this, share, pass); });
}

}  // namespace taxo::kernels
#endif
