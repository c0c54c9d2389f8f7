#pragma once

#include "core/model/operators.h"

#include <span>

namespace taxo::model {

/// The word ids of some texts, end to end. Each text has at least one.
struct TokenBatch {
    std::vector<int64_t> ids;
    std::vector<int64_t> starts{0};  ///< Each text's first token, then the number of tokens.

    void add(std::span<const int> text) {
        ids.insert(ids.end(), text.begin(), text.end());
        starts.push_back(std::ssize(ids));
    }
    int64_t texts() const { return std::ssize(starts) - 1; }
};

struct TextShape {
    int64_t words = 0;
    int64_t wordWidth = 300;
    int64_t hidden = 64;
    int64_t filters = 100;
    std::vector<int64_t> kernelSizes{2, 3, 4};
    int64_t topK = 1;
    double wordDropout = 0.5;
    double contextDropout = 0.1;

    int64_t features() const { return std::ssize(kernelSizes) * filters; }
};

/// Rows of a text that labels can attend to.
struct TextRows {
    at::Tensor values;   ///< [texts, rows, width]
    at::Tensor present;  ///< [texts, rows]
};

/// The paper's text encoder: word vectors, a bidirectional GRU, convolutions and top-k pooling.
class TextRcnn {
public:
    TextRcnn(const TextShape& shape, Parameters& parameters);

    /// [texts, features · topK]
    at::Tensor pooled(const TokenBatch& batch, const Pass& pass) const;
    /// The convolutions' outputs at each token, side by side.
    TextRows tokenRows(const TokenBatch& batch, const Pass& pass) const;

private:
    struct Padded;

    at::Tensor fusedContext(const TokenBatch& batch, const Pass& pass) const;
    Padded paddedContext(const TokenBatch& batch, const Pass& pass) const;
    std::vector<at::Tensor> convolve(const Padded& context) const;

    TextShape shape_;
    at::Tensor words_;
    Linear gruInput_;       ///< To both directions' gates.
    at::Tensor gruWeight_;  ///< [2, 3 · hidden, hidden]
    at::Tensor gruBias_;
    at::Tensor taps_;  ///< [Σ kernel sizes, filters, 2 · hidden]
    at::Tensor filterBias_;
};

}  // namespace taxo::model
