#include "core/encoder/network.h"

#include <ATen/ATen.h>

namespace taxo::encoder {
namespace {

constexpr double kDropout = 0.1;

model::Tensors copyOf(const model::Tensors& arrays) {
    model::Tensors copy;
    for (const auto& [name, values] : arrays)
        if (name != "words") copy[name] = values.to(at::kFloat, false, true);
    return copy;
}

}  // namespace

/// Leads from the packed rows to a grid of texts by positions, and back.
struct Network::Padding {
    at::Tensor rowOfCell;  ///< [texts, longest]
    at::Tensor cellOfRow;
    at::Tensor mask;  ///< Added to the attention scores.
};

Network::Network(const Weights& weights, at::Device device)
    : shape_(weights.shape),
      parameters_(copyOf(weights.arrays), device),
      words_(weights.arrays.at("words").to(device)),
      positions_(weights.arrays.at("positions").to(device)),
      norm_(addNorm("norm")) {
    if (weights.arrays.contains("distances")) distances_ = weights.arrays.at("distances").to(device);
    const int64_t width = shape_.width;
    for (int64_t layer = 0; layer < shape_.layers; ++layer) {
        const std::string prefix = layerPrefix(layer);
        layers_.push_back({{prefix + "qkv", width, 3 * width, parameters_},
                           {prefix + "mix", width, width, parameters_},
                           {prefix + "widen", width, shape_.inner, parameters_},
                           {prefix + "narrow", shape_.inner, width, parameters_},
                           addNorm(prefix + "mixNorm"),
                           addNorm(prefix + "norm")});
    }
}

Network::Norm Network::addNorm(const std::string& name) {
    return {parameters_.add(name + ".weight", at::ones({shape_.width})),
            parameters_.add(name + ".bias", at::zeros({shape_.width}))};
}

at::Tensor Network::normalise(const at::Tensor& rows, const Norm& norm) const {
    return at::layer_norm(rows, {shape_.width}, norm.weight, norm.bias, shape_.epsilon);
}

Network::Padding Network::paddingOf(const Batch& batch) const {
    const at::Device device = parameters_.device();
    const at::Tensor starts = at::tensor(batch.starts);
    const at::Tensor lengths = starts.diff().unsqueeze(1);
    const at::Tensor positions = at::arange(lengths.max().item<int64_t>(), at::kLong);
    const at::Tensor used = positions < lengths;
    at::Tensor mask = used.to(device, at::kFloat).log().view({batch.texts(), 1, 1, -1});
    if (distances_.defined()) {
        const at::Tensor places = positions.unsqueeze(1) - positions + (shape_.maxTokens - 1);
        mask = mask + distances_.index_select(1, places.flatten().to(device)).unflatten(1, places.sizes());
    }
    return {((starts.narrow(0, 0, batch.texts()).unsqueeze(1) + positions) * used).to(device),
            used.flatten().nonzero().flatten().to(device), mask};
}

at::Tensor Network::attend(const at::Tensor& qkv, const Padding& padding) const {
    const at::Tensor& cells = padding.rowOfCell;
    const auto parts = qkv.index_select(0, cells.flatten())
                           .view({cells.size(0), cells.size(1), 3, shape_.heads, -1})
                           .permute({2, 0, 3, 1, 4})
                           .unbind();
    return at::scaled_dot_product_attention(parts[0], parts[1], parts[2], padding.mask)
        .transpose(1, 2)
        .reshape({-1, shape_.width})
        .index_select(0, padding.cellOfRow);
}

at::Tensor Network::states(const Batch& batch, const model::Pass& pass) const {
    const Padding padding = paddingOf(batch);
    const auto dropped = [&](const at::Tensor& rows) { return model::dropout(rows, kDropout, pass); };
    at::Tensor rows = words_.index_select(0, at::tensor(batch.ids).to(parameters_.device())) +
                      positions_.index_select(0, padding.cellOfRow % padding.rowOfCell.size(1));
    rows = dropped(normalise(rows, norm_));
    for (const Layer& layer : layers_) {
        rows =
            normalise(rows + dropped(layer.mix(attend(layer.qkv(rows, pass), padding), pass)), layer.mixNorm);
        rows = normalise(rows + dropped(layer.narrow(at::gelu(layer.widen(rows, pass)), pass)), layer.norm);
    }
    return rows;
}

at::Tensor Network::vectors(const Batch& batch, const model::Pass& pass) const {
    const at::Tensor starts = at::tensor(batch.starts).to(parameters_.device());
    const at::Tensor rows = states(batch, pass);
    const at::Tensor sums = shape_.poolsFirstToken
                                ? rows.index_select(0, starts.narrow(0, 0, batch.texts()))
                                : rows.new_zeros({batch.texts(), shape_.width})
                                      .index_add(0, at::repeat_interleave(starts.diff()), rows);
    return sums / sums.norm(2, 1, true).clamp_min(1e-12);
}

}  // namespace taxo::encoder
