#pragma once

#include "core/encoder/batch.h"
#include "core/encoder/weights.h"
#include "core/model/operators.h"

namespace taxo::encoder {

/// The encoder in libtorch's operators, on any device and with gradients. Only attention sees padding.
class Network {
public:
    Network(const Weights& weights, at::Device device);

    /// The last layer's state of each row, [rows, width].
    at::Tensor states(const Batch& batch, const model::Pass& pass) const;
    /// Unit vectors, [texts, width].
    at::Tensor vectors(const Batch& batch, const model::Pass& pass) const;

    /// The layers' weights. The embeddings aren't among them, and so stay as they are in training.
    const model::Parameters& parameters() const { return parameters_; }

private:
    struct Norm {
        at::Tensor weight, bias;
    };
    struct Layer {
        model::Linear qkv, mix, widen, narrow;
        Norm mixNorm, norm;
    };
    struct Padding;

    Norm addNorm(const std::string& name);
    at::Tensor normalise(const at::Tensor& rows, const Norm& norm) const;
    Padding paddingOf(const Batch& batch) const;
    at::Tensor attend(const at::Tensor& qkv, const Padding& padding) const;

    Shape shape_;
    model::Parameters parameters_;
    at::Tensor words_, positions_, distances_;
    Norm norm_;
    std::vector<Layer> layers_;
};

}  // namespace taxo::encoder
