#pragma once

#include <mutex>

#include "core/encoder/fused_network.h"
#include "core/encoder/network.h"
#include "core/encoder/sentence_encoder.h"
#include "core/subwords/tokenizer.h"

namespace taxo::encoder {

/// Takes texts through the tokenizer and through whichever network suits the device.
class Runner {
public:
    Runner(Weights weights, at::Device device, model::Pass pass);

    const Weights& weights() const { return weights_; }
    at::Device device() const { return device_; }
    const model::Pass& pass() const { return pass_; }

    std::vector<std::int32_t> subwordIds(std::string_view text) const;
    /// Unit vectors, [texts, width], in float16 as the cache holds them.
    at::Tensor vectors(std::span<const std::string_view> texts) const;
    std::vector<VectorPart> parts(std::string_view text) const;

private:
    /// The networks are made on first use: a retraining whose vectors are all cached needs none.
    void prepare() const;
    std::vector<Batch> batchesOf(std::span<const std::string_view> texts) const;
    at::Tensor fusedVectors(const std::vector<Batch>& batches) const;

    Weights weights_;
    subwords::Tokenizer tokenizer_;
    at::Device device_;
    model::Pass pass_;
    mutable std::once_flag prepared_;
    mutable std::optional<FusedNetwork> fused_;
    mutable std::optional<Network> network_;
};

}  // namespace taxo::encoder
