#include "core/kernels/gcn.h"
#include "core/model/kernel_gradient.h"
#include "core/model/operators.h"
#include "core/model/structure_encoder.h"

#include <ATen/ATen.h>

namespace taxo::model {
namespace {

/// Laid out as kernels::GcnWeights.
struct Layer {
    at::Tensor edges;
    at::Tensor edgeBiases;
    at::Tensor gates;
    at::Tensor gateBiases;

    kernels::GcnWeights<float> pointers() const {
        return {floats(edges), floats(edgeBiases), floats(gates), floats(gateBiases)};
    }
};

at::Tensor withOperators(const Layer& layer, const at::Tensor& states, const Forest& forest, double rate,
                         const Pass& pass) {
    const auto edges = layer.edges.unbind();
    const auto biases = layer.edgeBiases.index_select(1, forest.nodes).unsqueeze(2).unbind();
    const at::Tensor gateBiases =
        at::constant_pad_nd(layer.gateBiases.index_select(1, forest.nodes).t(), {0, 1});
    const auto gates = (at::linear(states, layer.gates) + gateBiases.unsqueeze(1)).sigmoid().split(1, 2);
    const at::Tensor up = biases[0].expand_as(states).index_add(0, forest.parents, states * edges[0]);
    const at::Tensor down = at::addcmul(biases[1], states.index_select(0, forest.parents), edges[1]);
    return (dropout(up, rate, pass) * gates[0])
        .addcmul(dropout(down, rate, pass), gates[1])
        .addcmul(dropout(states, rate, pass), gates[2])
        .relu();
}

at::Tensor withKernel(const Layer& layer, const at::Tensor& states, const Forest& forest, double rate) {
    const auto kernel = [layer, parents = forest.parentRows, states, drop = drawDropout(rate)] {
        const auto weights = layer.pointers();
        return kernels::GcnLayer{parents,
                                 states.size(1),
                                 states.size(2),
                                 {weights.edges, weights.edgeBiases, weights.gates, weights.gateBiases},
                                 drop};
    };
    const at::Tensor gates = at::empty({states.size(0), states.size(1), 3});
    const at::Tensor result = at::empty_like(states);
    kernel().forward(floats(states), floats(gates), floats(result));
    return withGradient(result, {states, layer.edges, layer.edgeBiases, layer.gates, layer.gateBiases},
                        [=](const at::Tensor& slope) {
                            const at::Tensor dStates = at::empty_like(states);
                            const Layer own{at::empty_like(layer.edges), at::empty_like(layer.edgeBiases),
                                            at::empty_like(layer.gates), at::empty_like(layer.gateBiases)};
                            kernel().backward({floats(states), floats(gates), floats(result), floats(slope),
                                               floats(dStates), own.pointers()});
                            return std::vector{dStates, own.edges, own.edgeBiases, own.gates, own.gateBiases};
                        });
}

class HierarchyGcn final : public StructureEncoder {
public:
    HierarchyGcn(const StructureShape& shape, std::span<const float> priors, Parameters& parameters)
        : dropout_(shape.dropout) {
        const int64_t nodes = std::ssize(priors);
        for (int index = 0; index < shape.layers; ++index) {
            const std::string name = "gcn." + std::to_string(index);
            layers_.push_back({parameters.add(name + ".edges", startingEdges(priors)),
                               parameters.uniform(name + ".edge_biases", {2, nodes, shape.width}, 0),
                               parameters.uniform(name + ".gates", {3, shape.width}, fanInBound(shape.width)),
                               parameters.uniform(name + ".gate_biases", {2, nodes}, 0)});
        }
    }

    at::Tensor edgeWeights() const override {
        at::Tensor total = at::zeros_like(layers_.front().edges);
        for (const Layer& layer : layers_) total += layer.edges.detach();
        return total / std::ssize(layers_);
    }

private:
    at::Tensor encode(const at::Tensor& input, const Forest& forest, const Pass& pass) const override {
        at::Tensor states = input;
        for (Layer layer : layers_) {
            layer.edges = edgesOfRows(layer.edges, forest, pass).contiguous();
            states = pass.fused && forest.isWhole
                         ? withKernel(layer, states.contiguous(), forest, pass.dropout(dropout_))
                         : withOperators(layer, states, forest, dropout_, pass);
        }
        return states;
    }

    std::vector<Layer> layers_;
    double dropout_;
};

}  // namespace

std::unique_ptr<StructureEncoder> makeHierarchyGcn(const StructureShape& shape, std::span<const float> priors,
                                                   Parameters& parameters) {
    return std::make_unique<HierarchyGcn>(shape, priors, parameters);
}

}  // namespace taxo::model
