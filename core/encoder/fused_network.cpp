#include "core/encoder/fused_network.h"

#include <ATen/ATen.h>

#include "core/kernels/integer_linear.h"
#include "core/kernels/team.h"
#include "core/model/kernel_gradient.h"

namespace taxo::encoder {

using kernels::FrozenLinear;
using model::floats;
constexpr int64_t kRows = FrozenLinear::kRows;

bool FusedNetwork::suits(const Shape& shape) {
    return shape.width / shape.heads % kernels::SelfAttention::kBlock == 0;
}

FusedNetwork::FusedNetwork(const Weights& weights, const model::Pass& pass)
    : weights_(weights),
      width_(weights.shape.width),
      mixed_(pass.mixed),
      integers_(pass.integers && !pass.mixed && kernels::IntegerLinear::suits(weights.shape.inner)),
      attention_{weights.shape.heads, width_ / weights.shape.heads,
                 weights.arrays.contains("distances") ? floats(weights.arrays.at("distances")) : nullptr,
                 weights.shape.maxTokens},
      layers_(weights.shape.layers) {
    kernels::inShares(weights.shape.layers, [this](const kernels::Share& share) {
        for (int64_t layer = share.begin; layer < share.end; ++layer)
            layers_[layer] = layerOf(layerPrefix(layer));
    });
}

kernels::LayerNorm FusedNetwork::normOf(const std::string& name) const {
    return {floats(weights_.arrays.at(name + ".weight")), floats(weights_.arrays.at(name + ".bias")), width_,
            weights_.shape.epsilon};
}

FusedNetwork::Layer FusedNetwork::layerOf(const std::string& prefix) const {
    using Then = FrozenLinear::Then;
    const auto linear = [&](const std::string& name, Then then) -> Linear {
        const at::Tensor weight = weights_.arrays.at(prefix + name + ".weight").to(at::kFloat);
        const float* bias = floats(weights_.arrays.at(prefix + name + ".bias"));
        if (integers_)
            return kernels::IntegerLinear(floats(weight), bias, weight.size(1), weight.size(0), then);
        return FrozenLinear(floats(weight), bias, weight.size(1), weight.size(0), then, mixed_);
    };
    return {linear("qkv", Then::Store),  linear("mix", Then::Add),   linear("widen", Then::Gelu),
            linear("narrow", Then::Add), normOf(prefix + "mixNorm"), normOf(prefix + "norm")};
}

void FusedNetwork::embed(const Batch& batch, float* states) const {
    const auto* words = weights_.arrays.at("words").const_data_ptr<at::Half>();
    const float* positions = floats(weights_.arrays.at("positions"));
    for (int64_t text = 0; text < batch.texts(); ++text) {
        for (int64_t position = 0; position < batch.length(text); ++position) {
            const int64_t row = batch.starts[text] + position;
            const at::Half* word = words + batch.ids[row] * width_;
            std::transform(word, word + width_, positions + position * width_, states + row * width_,
                           std::plus<float>());
        }
    }
    normOf("norm").apply(states, batch.rows());
}

const void* FusedNetwork::factor(const float* block, Scratch& scratch) const {
    if (!mixed_) return block;
    kernels::toBfloat16(block, scratch.rounded.data(), kRows * width_);
    return scratch.rounded.data();
}

const float* FusedNetwork::states(const Batch& batch, Scratch& scratch) const {
    const int64_t rows = (batch.rows() + kRows - 1) / kRows * kRows;
    scratch.states.assign(rows * width_, 0);
    scratch.attended.assign(rows * width_, 0);
    scratch.qkv.resize(rows * 3 * width_);
    scratch.inner.resize(kRows * weights_.shape.inner);
    scratch.rounded.resize(kRows * width_);
    embed(batch, scratch.states.data());
    for (const auto& layer : layers_) {
        for (int64_t at = 0; at < rows * width_; at += kRows * width_)
            layer->qkv(factor(&scratch.states[at], scratch), &scratch.qkv[3 * at]);
        for (int64_t text = 0; text < batch.texts(); ++text) {
            const int64_t at = batch.starts[text] * width_;
            attention_.apply(&scratch.qkv[3 * at], batch.length(text), &scratch.attended[at]);
        }
        for (int64_t at = 0; at < rows * width_; at += kRows * width_) {
            float* block = &scratch.states[at];
            layer->mix(factor(&scratch.attended[at], scratch), block);
            layer->mixNorm.apply(block, kRows);
            layer->widen(factor(block, scratch), scratch.inner.data());
            layer->narrow(scratch.inner.data(), block);
            layer->norm.apply(block, kRows);
        }
    }
    return scratch.states.data();
}

}  // namespace taxo::encoder
