#include "core/kernels/gcn.h"

#include "core/kernels/partial_sums.h"

#include "core/kernels/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/gcn.cpp"
#include <hwy/foreach_target.h>
// Must follow foreach_target.h.
#include "core/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace taxo::kernels::HWY_NAMESPACE {
namespace {

using Children = std::vector<std::vector<int64_t>>;

struct Parts {
    Vec up;
    Vec down;
    Vec self;
};

/// One node of one text, with what reaches it along the edges.
struct Cell {
    int64_t nodes;
    int64_t width;
    int64_t start;        ///< Of its row in the states.
    int64_t parentStart;  ///< Its own row at the top level, where the edge's weight is 0.
    float downEdge;
    const float* downBias;
    const float* up;

    Cell(const GcnLayer& layer, const Children& children, const float* x, int64_t node, int64_t text,
         float* upSum)
        : nodes(std::ssize(layer.parents)),
          width(layer.width),
          start((node * layer.texts + text) * width),
          parentStart(layer.parents[node] < 0 ? start : (layer.parents[node] * layer.texts + text) * width),
          downEdge(layer.parents[node] < 0 ? 0 : layer.weights.edges[nodes + node]),
          downBias(layer.weights.edgeBiases + (nodes + node) * width),
          up(layer.weights.edgeBiases + node * width) {
        for (const int64_t child : children[node]) {
            const Vec edge = all(layer.weights.edges[child]);
            const float* const state = x + (child * layer.texts + text) * width;
            const float* const before = up;
            forStretches(width,
                         [&](auto at) HWY_ATTR { at.store(at.load(before) + edge * at.load(state), upSum); });
            up = upSum;
        }
    }

    template <class At>
    HWY_INLINE Parts messages(At at, const float* x) const {
        return {at.load(up), all(downEdge) * at.load(x + parentStart) + at.load(downBias),
                at.load(x + start)};
    }
};

HWY_INLINE Parts dropoutParts(const DropoutFactors& factors, uint32_t seed, int64_t position) {
    const Bits bits = randomBits(seed, position);
    return {factors(bits), factors(hn::ShiftRight<10>(bits)), factors(hn::ShiftRight<20>(bits))};
}

void openGates(const GcnLayer& layer, int64_t node, const float* state, float* gates) {
    const float* const weights = layer.weights.gates;
    Parts dots{all(0), all(0), all(0)};
    forStretches(layer.width, [&](auto at) HWY_ATTR {
        const Vec value = at.load(state);
        dots.up += value * at.load(weights);
        dots.down += value * at.load(weights + layer.width);
        dots.self += value * at.load(weights + 2 * layer.width);
    });
    gates[0] = sum(dots.up) + layer.weights.gateBiases[node];
    gates[1] = sum(dots.down) + layer.weights.gateBiases[std::ssize(layer.parents) + node];
    gates[2] = sum(dots.self);
}

template <bool Dropping>
HWY_INLINE void mix(const Cell cell, const Dropout dropout, const float* x, const float* gates, float* y) {
    const DropoutFactors factors(dropout.rate);
    const Parts gate{all(gates[0]), all(gates[1]), all(gates[2])};
    forStretches(cell.width, [&](auto at) HWY_ATTR {
        Parts in = cell.messages(at, x);
        if constexpr (Dropping) {
            const Parts keep = dropoutParts(factors, dropout.seed, cell.start + at.offset);
            in = {in.up * keep.up, in.down * keep.down, in.self * keep.self};
        }
        at.store(hn::Max(in.up * gate.up + in.down * gate.down + in.self * gate.self, all(0)),
                 y + cell.start);
    });
}

void forwardLanes(const GcnLayer& layer, const Children& children, const Share& share, const float* x,
                  float* gates, float* y) {
    std::vector<float> upSum(layer.width);
    for (int64_t node = 0; node < std::ssize(layer.parents); ++node) {
        const int64_t row = node * layer.texts;
        for (int64_t text = share.begin; text < share.end; ++text)
            openGates(layer, node, x + (row + text) * layer.width, gates + (row + text) * 3);
        float* const opened = gates + (row + share.begin) * 3;
        forStretches((share.end - share.begin) * 3,
                     [&](auto at) HWY_ATTR { at.store(sigmoid(at.load(opened)), opened); });
        for (int64_t text = share.begin; text < share.end; ++text) {
            const Cell cell(layer, children, x, node, text, upSum.data());
            if (layer.dropout.rate > 0) {
                mix<true>(cell, layer.dropout, x, gates + (row + text) * 3, y);
            } else {
                mix<false>(cell, layer.dropout, x, gates + (row + text) * 3, y);
            }
        }
    }
}

/// Passes a cell's gradient to its three messages, leaves the upward one's in `dUp`, and returns the gates'.
HWY_INLINE Parts messageGradients(const Cell cell, const Dropout dropout, const GcnBackward pass,
                                  int64_t node, const float* gates, float* dUp) {
    const DropoutFactors factors(dropout.rate);
    const Parts gate{all(gates[0]), all(gates[1]), all(gates[2])};
    float* const dUpBias = pass.gradients.edgeBiases + node * cell.width;
    float* const dDownBias = dUpBias + cell.nodes * cell.width;
    Parts dGates{all(0), all(0), all(0)};
    Vec dEdge = all(0);
    forStretches(cell.width, [&](auto at) HWY_ATTR {
        const Vec slope =
            hn::IfThenElseZero(at.load(pass.y + cell.start) > all(0), at.load(pass.dy + cell.start));
        const Parts keep = dropoutParts(factors, dropout.seed, cell.start + at.offset);
        const Parts kept{slope * keep.up, slope * keep.down, slope * keep.self};
        const Parts in = cell.messages(at, pass.x);
        dGates = {dGates.up + kept.up * in.up, dGates.down + kept.down * in.down,
                  dGates.self + kept.self * in.self};
        const Vec dDown = kept.down * gate.down;
        dEdge += dDown * at.load(pass.x + cell.parentStart);
        at.store(kept.up * gate.up, dUp);
        at.add(kept.up * gate.up, dUpBias);
        at.add(dDown, dDownBias);
        at.add(dDown * all(cell.downEdge), pass.dx + cell.parentStart);
        at.add(kept.self * gate.self, pass.dx + cell.start);
    });
    if (cell.parentStart != cell.start) pass.gradients.edges[cell.nodes + node] += sum(dEdge);
    return dGates;
}

HWY_INLINE void gateGradients(const Cell cell, const float* weights, const GcnBackward pass, int64_t node,
                              const float* gates, const Parts& dGates) {
    const float up = sum(dGates.up) * gates[0] * (1 - gates[0]);
    const float down = sum(dGates.down) * gates[1] * (1 - gates[1]);
    const float self = sum(dGates.self) * gates[2] * (1 - gates[2]);
    pass.gradients.gateBiases[node] += up;
    pass.gradients.gateBiases[cell.nodes + node] += down;
    const int64_t width = cell.width;
    forStretches(width, [&](auto at) HWY_ATTR {
        const Vec state = at.load(pass.x + cell.start);
        at.add(all(up) * state, pass.gradients.gates);
        at.add(all(down) * state, pass.gradients.gates + width);
        at.add(all(self) * state, pass.gradients.gates + 2 * width);
        at.add(all(up) * at.load(weights) + all(down) * at.load(weights + width) +
                   all(self) * at.load(weights + 2 * width),
               pass.dx + cell.start);
    });
}

void backwardLanes(const GcnLayer& layer, const Children& children, const Share& share,
                   const GcnBackward& pass) {
    std::vector<float> buffers(2 * layer.width);
    float* const dUp = buffers.data() + layer.width;
    for (int64_t node = 0; node < std::ssize(layer.parents); ++node) {
        for (int64_t text = share.begin; text < share.end; ++text) {
            const Cell cell(layer, children, pass.x, node, text, buffers.data());
            if (layer.parents[node] < 0) {  // below the top, the parent has started this row
                std::fill_n(pass.dx + cell.start, layer.width, 0);
            }
            const float* const gates = pass.gates + (node * layer.texts + text) * 3;
            gateGradients(cell, layer.weights.gates, pass, node, gates,
                          messageGradients(cell, layer.dropout, pass, node, gates, dUp));
            for (const int64_t child : children[node]) {
                const float* const state = pass.x + (child * layer.texts + text) * layer.width;
                float* const dState = pass.dx + (child * layer.texts + text) * layer.width;
                const Vec edge = all(layer.weights.edges[child]);
                Vec dEdge = all(0);
                forStretches(layer.width, [&](auto at) HWY_ATTR {
                    dEdge += at.load(dUp) * at.load(state);
                    at.store(edge * at.load(dUp), dState);
                });
                pass.gradients.edges[child] += sum(dEdge);
            }
        }
    }
}

}  // namespace
}  // namespace taxo::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace taxo::kernels {
namespace {

auto childrenOf(std::span<const int64_t> parents) {
    std::vector<std::vector<int64_t>> children(parents.size());
    for (int64_t node = 0; node < std::ssize(parents); ++node) {
        if (parents[node] >= 0) children[parents[node]].push_back(node);
    }
    return children;
}

}  // namespace

HWY_EXPORT(forwardLanes);
HWY_EXPORT(backwardLanes);

void GcnLayer::forward(const float* x, float* gates, float* y) const {
    const auto children = childrenOf(parents);
    inShares(texts, [&](const Share& share) {
        HWY_DYNAMIC_DISPATCH(forwardLanes)(*this, children, share, x, gates, y);
    });
}

void GcnLayer::backward(const GcnBackward& pass) const {
    const auto children = childrenOf(parents);
    const int64_t pairs = 2 * std::ssize(parents);
    const int shares = shareCount(texts);
    PartialSums dEdges(pass.gradients.edges, pairs, shares);
    PartialSums dEdgeBiases(pass.gradients.edgeBiases, pairs * width, shares);
    PartialSums dGates(pass.gradients.gates, 3 * width, shares);
    PartialSums dGateBiases(pass.gradients.gateBiases, pairs, shares);
    inShares(texts, [&](const Share& share) {
        GcnBackward own = pass;
        own.gradients = {dEdges.of(share), dEdgeBiases.of(share), dGates.of(share), dGateBiases.of(share)};
        HWY_DYNAMIC_DISPATCH(backwardLanes)(*this, children, share, own);
    });
    for (PartialSums* sums : {&dEdges, &dEdgeBiases, &dGates, &dGateBiases}) sums->join();
}

}  // namespace taxo::kernels
#endif
