#include "core/encoder/runner.h"

#include <ATen/ATen.h>

#include <atomic>

#include "core/kernels/frozen_linear.h"
#include "core/kernels/team.h"
#include "core/model/kernel_gradient.h"

namespace taxo::encoder {
namespace {

constexpr int64_t kCpuBatchRows = 8 * kernels::FrozenLinear::kRows;
constexpr int64_t kGpuBatchRows = 8192;

/// Pools a text's rows into `vector`, which starts at zero, and returns the factor that made it a unit one.
float pool(const Shape& shape, const float* rows, int64_t length, float* vector) {
    kernels::addRows(rows, shape.width, vector, 0, shape.poolsFirstToken ? 1 : length, shape.width);
    const float scale =
        1 / std::max(std::sqrt(std::inner_product(vector, vector + shape.width, vector, 0.F)), 1e-12F);
    for (float& value : std::span(vector, shape.width)) value *= scale;
    return scale;
}

}  // namespace

Runner::Runner(Weights weights, at::Device device, model::Pass pass)
    : weights_(std::move(weights)),
      tokenizer_(weights_.tokenizer, weights_.name),
      device_(device),
      pass_(pass) {}

void Runner::prepare() const {
    std::call_once(prepared_, [this] {
        if (pass_.fused && FusedNetwork::suits(weights_.shape))
            fused_.emplace(weights_, pass_);
        else
            network_.emplace(weights_, device_);
    });
}

std::vector<std::int32_t> Runner::subwordIds(std::string_view text) const {
    const int64_t words = weights_.arrays.at("words").size(0);
    std::vector<std::int32_t> ids;
    for (const subwords::Subword& subword : tokenizer_.cut(text, weights_.shape.maxTokens)) {
        if (subword.id < 0 || subword.id >= words)
            fail("{}: its tokenizer knows more words than its weights do. Choose another encoder.",
                 weights_.name);
        ids.push_back(subword.id);
    }
    return ids;
}

std::vector<Batch> Runner::batchesOf(std::span<const std::string_view> texts) const {
    std::vector<std::vector<std::int32_t>> ids(texts.size());
    kernels::inShares(std::ssize(texts), [&](const kernels::Share& share) {
        for (int64_t text = share.begin; text < share.end; ++text) ids[text] = subwordIds(texts[text]);
    });
    const int64_t maxRows = device_.is_cpu() ? kCpuBatchRows : kGpuBatchRows;
    std::vector<Batch> batches;
    for (const auto& text : ids) {
        if (batches.empty() || batches.back().rows() + std::ssize(text) > maxRows) batches.emplace_back();
        batches.back().add(text);
    }
    return batches;
}

at::Tensor Runner::fusedVectors(const std::vector<Batch>& batches) const {
    const Shape& shape = weights_.shape;
    std::vector<int64_t> firstTexts{0};
    for (const Batch& batch : batches) firstTexts.push_back(firstTexts.back() + batch.texts());
    at::Tensor vectors = at::zeros({firstTexts.back(), shape.width});
    std::atomic<std::size_t> next = 0;
    kernels::inShares(std::ssize(batches), [&, result = model::floats(vectors)](const kernels::Share&) {
        thread_local FusedNetwork::Scratch scratch;
        for (std::size_t index = next++; index < batches.size(); index = next++) {
            const Batch& batch = batches[index];
            const float* states = fused_->states(batch, scratch);
            for (int64_t text = 0; text < batch.texts(); ++text)
                pool(shape, states + batch.starts[text] * shape.width, batch.length(text),
                     result + (firstTexts[index] + text) * shape.width);
        }
    });
    return vectors;
}

at::Tensor Runner::vectors(std::span<const std::string_view> texts) const {
    prepare();
    const std::vector<Batch> batches = batchesOf(texts);
    if (fused_) return fusedVectors(batches).to(at::kHalf);
    const at::NoGradGuard noGradients;
    std::vector<at::Tensor> vectors;
    vectors.reserve(batches.size());
    for (const Batch& batch : batches) vectors.push_back(network_->vectors(batch, pass_));
    return at::cat(vectors).to(at::kCPU, at::kHalf);
}

std::vector<VectorPart> Runner::parts(std::string_view text) const {
    prepare();
    const Shape& shape = weights_.shape;
    Batch batch;
    batch.add(subwordIds(text));
    const at::NoGradGuard noGradients;
    FusedNetwork::Scratch scratch;
    at::Tensor copy;
    const float* rows = nullptr;
    if (fused_)
        kernels::inShares(1, [&](const kernels::Share&) { rows = fused_->states(batch, scratch); });
    else
        rows = model::floats(copy = network_->states(batch, pass_).cpu().contiguous());

    std::vector<float> whole(shape.width);
    const float scale = pool(shape, rows, batch.rows(), whole.data());
    std::vector<VectorPart> parts;
    for (const subwords::Subword& subword : tokenizer_.cut(text, shape.maxTokens)) {
        VectorPart part{subword.begin, subword.end, {rows, rows + shape.width}};
        for (float& value : part.values) value *= shape.poolsFirstToken && !parts.empty() ? 0 : scale;
        parts.push_back(std::move(part));
        rows += shape.width;
    }
    return parts;
}

}  // namespace taxo::encoder
