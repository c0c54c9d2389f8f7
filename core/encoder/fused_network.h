#pragma once

#include "core/encoder/batch.h"
#include "core/encoder/weights.h"
#include "core/kernels/transformer.h"
#include "core/model/pass.h"

namespace taxo::encoder {

/// The encoder on the CPU kernels, for inference. A batch runs on the calling thread, a block of rows at a
/// time, so that all between two attentions stays in the core's cache.
class FusedNetwork {
public:
    /// Buffers that a thread keeps from batch to batch.
    struct Scratch {
        std::vector<float> states, qkv, attended, inner;
        std::vector<std::uint16_t> rounded;
    };

    static bool suits(const Shape& shape);

    /// The weights must outlive it.
    FusedNetwork(const Weights& weights, const model::Pass& pass);

    /// The last layer's state of each row, in `scratch`.
    const float* states(const Batch& batch, Scratch& scratch) const;

private:
    using Linear = std::function<void(const void* input, float* output)>;
    struct Layer {
        Linear qkv, mix, widen, narrow;
        kernels::LayerNorm mixNorm, norm;
    };

    kernels::LayerNorm normOf(const std::string& name) const;
    Layer layerOf(const std::string& prefix) const;
    void embed(const Batch& batch, float* states) const;
    const void* factor(const float* block, Scratch& scratch) const;

    const Weights& weights_;
    int64_t width_;
    bool mixed_;
    bool integers_;
    kernels::SelfAttention attention_;
    std::vector<std::optional<Layer>> layers_;
};

}  // namespace taxo::encoder
