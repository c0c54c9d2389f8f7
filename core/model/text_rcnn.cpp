#include "core/model/text_rcnn.h"

#include "core/kernels/gru.h"
#include "core/kernels/pooled_filters.h"
#include "core/model/forest.h"
#include "core/model/kernel_gradient.h"

#include <ATen/ATen.h>

#include <numeric>

namespace taxo::model {
namespace {

/// `inputs` has the input half of the gates, `rows` each token's row in it. Gradients need a row per token.
at::Tensor recur(const at::Tensor& inputs, const at::Tensor& rows, const at::Tensor& weight,
                 const at::Tensor& bias, const std::vector<int64_t>& starts) {
    const int64_t tokens = starts.back();
    const int64_t width = weight.size(2);
    const at::Tensor states = at::empty({tokens, 2 * width});
    const at::Tensor gates = at::GradMode::is_enabled() ? at::empty({tokens, 8 * width}) : at::Tensor();
    const at::Tensor transposed = weight.detach().view({6, width, width}).transpose(1, 2).contiguous();
    kernels::Gru{starts, width}.forward({floats(inputs), rows.data_ptr<int64_t>(), floats(transposed),
                                         floats(bias), floats(gates), floats(states)});
    return withGradient(states, {inputs, weight, bias}, [=](const at::Tensor& slope) {
        const at::Tensor dInputs = at::empty({tokens, 6 * width});
        const at::Tensor dRecurrent = at::empty({2, tokens, 3 * width});
        const at::Tensor previous = at::empty({2, tokens, width});
        kernels::Gru{starts, width}.backward({floats(weight), floats(gates), floats(states), floats(slope),
                                              floats(dInputs), floats(dRecurrent), floats(previous)});
        return std::vector{dInputs, at::bmm(dRecurrent.transpose(1, 2), previous), dRecurrent.sum(1)};
    });
}

at::Tensor maxPool(const at::Tensor& context, const at::Tensor& taps, const at::Tensor& bias,
                   const TextShape& shape, const TokenBatch& batch, bool mixed) {
    const auto kernel = [=, starts = batch.starts] {
        return kernels::PooledFilters{starts, shape.kernelSizes, shape.filters, context.size(1),
                                      mixed,  floats(context),   floats(taps)};
    };
    const at::Tensor pooled = at::empty({batch.texts(), shape.features()});
    const at::Tensor winners = at::empty_like(pooled);
    kernel().forward(floats(bias), floats(pooled), floats(winners));
    return withGradient(pooled, {context, taps, bias}, [=](const at::Tensor& slope) {
        const at::Tensor dPooled = slope * (pooled > 0);
        const at::Tensor dContext = at::zeros_like(context);
        const at::Tensor dTaps = at::zeros_like(taps);
        kernel().backward(floats(winners), floats(dPooled), floats(dContext), floats(dTaps));
        return std::vector{dContext, dTaps, dPooled.sum(0)};
    });
}

/// cuDNN would warn at every step that the GRU's weights are not in its own layout. Copying them costs
/// little.
struct Silence : c10::WarningHandler {
    void process(const c10::Warning& /*warning*/) override {}
};

at::Tensor lookUp(const at::Tensor& table, const at::Tensor& ids) {
    return at::embedding(table, ids, -1, false, /*sparse=*/true);
}

/// [texts, positions]: whether each position is below the text's limit.
at::Tensor within(const at::Tensor& limits, int64_t positions) {
    return at::arange(positions, limits.options()) < limits.unsqueeze(1);
}

at::Tensor padded(const at::Tensor& tokens, const at::Tensor& present) {
    return at::zeros({present.size(0), present.size(1), tokens.size(1)}, tokens.options())
        .masked_scatter(present.unsqueeze(2), tokens);
}

}  // namespace

struct TextRcnn::Padded {
    at::Tensor values;  ///< [texts, longest, 2 · hidden], zeros past each text's end
    at::Tensor lengths;
};

TextRcnn::TextRcnn(const TextShape& shape, Parameters& parameters)
    : shape_(shape),
      words_(parameters.uniform("words", {shape.words, shape.wordWidth}, 0.25)),
      gruInput_("gru.input", shape.wordWidth, 6 * shape.hidden, parameters),
      gruWeight_(
          parameters.uniform("gru.weight", {2, 3 * shape.hidden, shape.hidden}, fanInBound(shape.hidden))),
      gruBias_(parameters.uniform("gru.bias", {2, 3 * shape.hidden}, fanInBound(shape.hidden))),
      taps_(parameters.uniform(
          "filters.taps",
          {std::reduce(shape.kernelSizes.begin(), shape.kernelSizes.end()), shape.filters, 2 * shape.hidden},
          fanInBound(2 * shape.hidden))),
      filterBias_(parameters.uniform("filters.bias", {shape.features()}, 0)) {}

at::Tensor TextRcnn::pooled(const TokenBatch& batch, const Pass& pass) const {
    if (pass.fused && shape_.topK == 1)
        return maxPool(fusedContext(batch, pass), taps_, filterBias_, shape_, batch, pass.mixed);
    std::vector<at::Tensor> parts;
    for (const at::Tensor& responses : convolve(paddedContext(batch, pass))) {
        // After ReLU, zeros can stand in for the positions that a short text lacks.
        const at::Tensor enough =
            at::constant_pad_nd(responses, {0, std::max<int64_t>(0, shape_.topK - responses.size(2))});
        parts.push_back(std::get<0>(enough.topk(shape_.topK)).flatten(1));
    }
    return at::cat(parts, 1);
}

TextRows TextRcnn::tokenRows(const TokenBatch& batch, const Pass& pass) const {
    const Padded context = paddedContext(batch, pass);
    const int64_t longest = context.values.size(1);
    std::vector<at::Tensor> parts = convolve(context);
    for (at::Tensor& responses : parts) responses = responses.narrow(2, 0, longest);
    return {at::cat(parts, 1).transpose(1, 2), within(context.lengths, longest)};
}

at::Tensor TextRcnn::fusedContext(const TokenBatch& batch, const Pass& pass) const {
    at::Tensor ids = indexTensor(batch.ids);
    at::Tensor rows = at::arange(ids.size(0), at::kLong);
    if (!pass.training && !at::GradMode::is_enabled()) {  // equal words then share a row of the input product
        std::tie(ids, rows) = at::_unique(ids, false, true);
    }
    const at::Tensor inputs = gruInput_(dropout(lookUp(words_, ids), shape_.wordDropout, pass), pass);
    return dropout(recur(inputs, rows, gruWeight_, gruBias_, batch.starts), shape_.contextDropout, pass);
}

TextRcnn::Padded TextRcnn::paddedContext(const TokenBatch& batch, const Pass& pass) const {
    const at::Device device = words_.device();
    const at::Tensor lengths = indexTensor(batch.starts).diff();
    const at::Tensor present = within(lengths, lengths.max().item<int64_t>()).to(device);
    if (pass.fused) return {padded(fusedContext(batch, pass), present), lengths};
    const at::Tensor words =
        dropout(lookUp(words_, indexTensor(batch.ids, device)), shape_.wordDropout, pass);
    const auto [sorted, order] = lengths.sort(/*stable=*/true, 0, /*descending=*/true);
    const auto [packed, sizes] =
        at::_pack_padded_sequence(padded(words, present).index_select(0, order.to(device)), sorted, true);
    std::vector<at::Tensor> weights;
    for (const int direction : {0, 1})
        weights.insert(weights.end(), {gruInput_.weight.chunk(2)[direction], gruWeight_[direction],
                                       gruInput_.bias.chunk(2)[direction], gruBias_[direction]});
    Silence silence;
    const c10::WarningUtils::WarningHandlerGuard silenced(&silence);
    const at::Tensor start = at::zeros({2, batch.texts(), shape_.hidden}, words.options());
    const at::Tensor states =
        std::get<0>(at::gru(packed, sizes, start, weights, true, 1, 0, at::GradMode::is_enabled(), true));
    const at::Tensor unpacked =
        std::get<0>(at::_pad_packed_sequence(states, sizes, true, 0, present.size(1)));
    return {dropout(unpacked.index_select(0, order.argsort().to(device)), shape_.contextDropout, pass),
            lengths.to(device)};
}

/// For each kernel size [texts, filters, positions], after ReLU, with zeros at positions that a text alone
/// wouldn't have.
std::vector<at::Tensor> TextRcnn::convolve(const Padded& context) const {
    const auto taps = taps_.split_with_sizes(shape_.kernelSizes);
    const auto biases = filterBias_.split(shape_.filters);
    std::vector<at::Tensor> result;
    for (size_t index = 0; index < taps.size(); ++index) {
        const int64_t size = shape_.kernelSizes[index];
        const at::Tensor responses = at::conv1d(context.values.transpose(1, 2),
                                                taps[index].permute({1, 2, 0}), biases[index], 1, size / 2);
        result.push_back(responses.relu() *
                         within(context.lengths + 1 - size % 2, responses.size(2)).unsqueeze(1));
    }
    return result;
}

}  // namespace taxo::model
