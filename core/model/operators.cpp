#include "core/model/operators.h"

#include "core/kernels/team.h"
#include "core/model/kernel_gradient.h"

#include <ATen/ATen.h>

namespace taxo::model {
namespace {

using Common = kernels::BlockProduct::Common;

at::Tensor masked(const at::Tensor& values, const kernels::Dropout& drop) {
    at::Tensor result = at::empty_like(values);
    kernels::inShares(values.numel(),
                      [source = floats(values), target = floats(result), drop](const kernels::Share& share) {
                          kernels::applyDropout(drop, share.begin, source + share.begin, target + share.begin,
                                                share.end - share.begin);
                      });
    return result;
}

at::Tensor forProduct(const at::Tensor& factor, const Pass& pass) {
    return pass.mixed ? factor.to(at::kBFloat16) : factor;
}

at::Tensor blockProduct(Common common, const at::Tensor& input, const NodeLinear& layer, const Pass& pass) {
    const at::Tensor& weight = layer.weight;
    const int64_t rows = input.size(-2);
    const kernels::BlockProduct kernel{common,
                                       weight.size(0),
                                       {rows, weight.size(-1), weight.size(-2), pass.mixed},
                                       drawDropout(pass.dropout(layer.dropoutRate))};
    const at::Tensor result = common == Common::Input ? at::empty({weight.size(0), rows, weight.size(-2)})
                                                      : at::empty({rows, weight.size(-2)});
    kernel.forward(floats(input), floats(weight), floats(layer.bias), floats(result));
    return withGradient(result, {input, weight, layer.bias}, [=](const at::Tensor& slope) {
        const at::Tensor dInput = at::empty_like(input);
        const at::Tensor dWeight = layer.update ? at::Tensor() : at::empty_like(layer.weight);
        const at::Tensor dBias = at::empty_like(layer.bias);
        kernel.backward(floats(input), floats(layer.weight), floats(slope),
                        {floats(dInput), floats(dWeight), floats(dBias), layer.update});
        return std::vector{dInput, dWeight, dBias};
    });
}

}  // namespace

at::Tensor dropout(const at::Tensor& values, double rate, const Pass& pass) {
    if (pass.dropout(rate) == 0) return values;
    if (!pass.fused) return at::dropout(values, rate, true);
    const kernels::Dropout drop = drawDropout(rate);
    return withGradient(masked(values.contiguous(), drop), {values},
                        [drop](const at::Tensor& slope) { return std::vector{masked(slope, drop)}; });
}

Linear::Linear(const std::string& name, int64_t inputs, int64_t outputs, Parameters& parameters)
    : weight(parameters.uniform(name + ".weight", {outputs, inputs}, fanInBound(inputs))),
      bias(parameters.uniform(name + ".bias", {outputs}, fanInBound(inputs))) {}

at::Tensor Linear::operator()(const at::Tensor& input, const Pass& pass) const {
    if (!pass.fused)
        return at::linear(forProduct(input, pass), forProduct(weight, pass), forProduct(bias, pass))
            .to(at::kFloat);
    std::vector<int64_t> shape = input.sizes().vec();
    shape.back() = weight.size(0);
    return blockProduct(Common::Weights, input.flatten(0, -2).contiguous(), {weight, bias, 0, {}}, pass)
        .view(shape);
}

at::Tensor NodeLinear::spread(const at::Tensor& input, const Pass& pass) const {
    if (pass.fused) return blockProduct(Common::Input, input.contiguous(), *this, pass);
    const at::Tensor wide =
        at::linear(forProduct(input, pass), forProduct(weight.flatten(0, 1), pass)) + bias.flatten();
    return dropout(wide, dropoutRate, pass).unflatten(1, bias.sizes()).transpose(0, 1);
}

at::Tensor NodeLinear::gather(const at::Tensor& input, const Pass& pass) const {
    if (pass.fused) return blockProduct(Common::Output, input.contiguous(), *this, pass);
    const at::Tensor parts = at::bmm(forProduct(dropout(input, dropoutRate, pass), pass),
                                     forProduct(weight, pass).transpose(1, 2));
    return parts.sum(0, false, at::kFloat) + bias;
}

}  // namespace taxo::model
