#pragma once

#include "core/kernels/elementwise.h"

#include <span>

namespace taxo::kernels {

/// A Hierarchy-GCN layer's weights or their gradients. Where there are several parts, they are up, down and
/// self.
template <class Float>
struct GcnWeights {
    Float* edges;       ///< [2, nodes], each edge under its child
    Float* edgeBiases;  ///< [2, nodes, width]
    Float* gates;       ///< [3, width]
    Float* gateBiases;  ///< [2, nodes]
};

/// What the forward pass read and wrote, the gradient of its result, and where the other gradients go.
struct GcnBackward {
    const float* x;
    const float* gates;
    const float* y;
    const float* dy;
    float* dx;
    GcnWeights<float> gradients;
};

/// One Hierarchy-GCN layer over states of [nodes, texts, width], in one pass and along the edges only.
struct GcnLayer {
    std::span<const int64_t> parents;  ///< -1 at the top. A parent comes before its children.
    int64_t texts;
    int64_t width;
    GcnWeights<const float> weights;
    Dropout dropout;

    /// `gates` gets [nodes, texts, 3], which the backward pass wants again.
    void forward(const float* x, float* gates, float* y) const;
    void backward(const GcnBackward& pass) const;
};

}  // namespace taxo::kernels
