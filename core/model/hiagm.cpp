#include "core/model/hiagm.h"

#include <ATen/ATen.h>
#include <c10/util/ScopeExit.h>

#include "core/model/kernel_gradient.h"

namespace taxo::model {

Hiagm::Hiagm(const HiagmShape& shape, std::span<const int> parents, std::span<const float> priors,
             Parameters parameters)
    : shape_(shape),
      parameters_(std::move(parameters)),
      tree_(Forest::whole(parents, parameters_.device())),
      text_(shape.text, parameters_) {
    const int64_t nodes = std::ssize(parents);
    const int64_t textWidth = shape.text.features() * shape.text.topK;
    const bool flat = shape.structure == Structure::None;
    const int64_t width = flat ? textWidth : shape.nodes.width;
    const int64_t blocks = flat ? 1 : nodes;
    classifier_ = {
        parameters_.uniform("classifier.weight", {blocks, nodes, width}, fanInBound(blocks * width)),
        parameters_.uniform("classifier.bias", {nodes}, 0), shape.classifierDropout};
    if (flat) return;
    structure_ = (shape.structure == Structure::Gcn ? makeHierarchyGcn : makeTreeLstm)(shape.nodes, priors,
                                                                                       parameters_);
    if (shape.fusion == Fusion::Propagation)
        transformation_ = {
            parameters_.uniform("transformation.weight", {nodes, width, textWidth}, fanInBound(textWidth)),
            parameters_.uniform("transformation.bias", {nodes, width}, fanInBound(textWidth)),
            shape.fusionDropout};
    else
        labels_ = parameters_.uniform("labels", {nodes, width}, fanInBound(width));
}

Hiagm::Output Hiagm::forward(const TokenBatch& batch, const Pass& pass) const {
    if (!structure_) return {classifier_.gather(text_.pooled(batch, pass).unsqueeze(0), pass)};
    if (shape_.fusion != Fusion::Propagation) return attend(batch, pass);
    const at::Tensor states = transformation_.spread(text_.pooled(batch, pass), pass);
    return {classifier_.gather(structure_->forward(states, tree_, pass), pass)};
}

Hiagm::Output Hiagm::attend(const TokenBatch& batch, const Pass& pass) const {
    const bool overTokens = shape_.fusion == Fusion::TokenAttention;
    const TextRows rows = overTokens
                              ? text_.tokenRows(batch, pass)
                              : TextRows{text_.pooled(batch, pass).unflatten(1, {-1, shape_.nodes.width})};
    const at::Tensor queries = structure_->forward(dropout(labels_, shape_.fusionDropout, pass), tree_, pass);
    at::Tensor affinity = at::linear(rows.values, queries).transpose(1, 2);
    if (overTokens)
        affinity = affinity.masked_fill(~rows.present.unsqueeze(1), -std::numeric_limits<float>::infinity());
    const at::Tensor attention = affinity.softmax(2);
    return {classifier_.gather(at::bmm(attention, rows.values).transpose(0, 1), pass),
            overTokens ? attention : at::Tensor()};
}

at::Tensor Hiagm::loss(const at::Tensor& logits, const at::Tensor& targets, double penalty) const {
    at::Tensor crossEntropy = at::binary_cross_entropy_with_logits(logits, targets);
    if (penalty == 0) return crossEntropy;
    const at::Tensor gaps = classifier_.weight - classifier_.weight.index_select(1, tree_.parents);
    return crossEntropy + penalty / 2 * gaps.square().sum({0, 2}).dot(tree_.hasParent);
}

double Hiagm::learn(const TokenBatch& batch, const at::Tensor& targets, double penalty, const Pass& pass,
                    Adam& adam) {
    // The kernels take the two large weights through gradient, penalty and Adam a block at a time, in the
    // cache.
    const at::Tensor& weight = classifier_.weight;
    std::vector<double> squares(weight.size(0));
    const auto detach =
        c10::make_scope_exit([this] { classifier_.update = transformation_.update = nullptr; });
    if (pass.fused) {
        if (transformation_.weight.defined())
            transformation_.update = adam.blockUpdate(transformation_.weight);
        classifier_.update = [&, step = adam.blockUpdate(weight)](int64_t block, float* gradient) {
            squares[block] = kernels::pullTowardsParents(floats(weight) + block * weight.stride(0), gradient,
                                                         tree_.parentRows.data(), weight.size(1),
                                                         weight.size(2), static_cast<float>(penalty));
            step(block, gradient);
        };
    }
    const at::Tensor value = loss(forward(batch, pass).logits, targets, pass.fused ? 0 : penalty);
    value.backward();
    adam.step();
    return value.item<double>() + penalty / 2 * std::reduce(squares.begin(), squares.end());
}

}  // namespace taxo::model
