#pragma once

#include "core/model/adam.h"
#include "core/model/structure_encoder.h"
#include "core/model/text_rcnn.h"

namespace taxo::model {

enum class Structure { None, Gcn, TreeLstm };

enum class Fusion {
    Propagation,      ///< TP
    TokenAttention,   ///< LA over a row per token
    PooledAttention,  ///< LA as released: over the pooled text vector, cut into rows
};

struct HiagmShape {
    TextShape text;
    Structure structure = Structure::Gcn;  ///< Without one, the text vector goes straight to the classifier.
    Fusion fusion = Fusion::Propagation;
    StructureShape nodes{300, 1, 0.05};
    double fusionDropout = 0.5;
    double classifierDropout = 0.5;
};

/// The paper's network: TextRCNN, a structure encoder, their fusion and a linear classifier.
class Hiagm {
public:
    struct Output {
        at::Tensor logits;     ///< [texts, nodes]
        at::Tensor attention;  ///< [texts, nodes, tokens], with attention over tokens
    };

    /// `parents` is in pre-order, and `priors` holds P(node | parent).
    Hiagm(const HiagmShape& shape, std::span<const int> parents, std::span<const float> priors,
          Parameters parameters);

    Output forward(const TokenBatch& batch, const Pass& pass) const;

    /// Cross-entropy, averaged over texts and nodes, plus the recursive penalty.
    at::Tensor loss(const at::Tensor& logits, const at::Tensor& targets, double penalty) const;
    /// One step of training. Returns the loss.
    double learn(const TokenBatch& batch, const at::Tensor& targets, double penalty, const Pass& pass,
                 Adam& adam);

    const Parameters& parameters() const { return parameters_; }
    Parameters& parameters() { return parameters_; }
    /// Null for the flat model.
    const StructureEncoder* structure() const { return structure_.get(); }

private:
    Output attend(const TokenBatch& batch, const Pass& pass) const;

    HiagmShape shape_;
    Parameters parameters_;
    Forest tree_;
    TextRcnn text_;
    std::unique_ptr<StructureEncoder> structure_;
    NodeLinear transformation_;
    at::Tensor labels_;
    NodeLinear classifier_;
};

}  // namespace taxo::model
