#pragma once

#include <ATen/core/Tensor.h>

#include "core/encoder/sentence_encoder.h"
#include "core/shortlist/folds.h"

namespace taxo::ranker {

/// [texts, width]
at::Tensor encode(const encoder::SentenceEncoder& encoder, std::span<const std::string> texts,
                  Project* project, const Progress& progress = ignoreProgress);

/// The encoder that `accurate` trains with, and its vectors.
struct Sentences {
    /// Fine-tuning leaves out the first fold, so that the head still learns from texts that are new to it.
    Sentences(const TrainingTask& task, const shortlist::Folds& folds);

    encoder::SentenceEncoder encoder;
    at::Tensor examples;
    at::Tensor labels;  ///< For each node, of its name, path and description. Zero in a model without names.
};

/// Each token's share of `slope` times the text's vector.
std::vector<float> splitAmongTokens(std::span<const encoder::VectorPart> parts, std::span<const Token> tokens,
                                    const at::Tensor& slope);

}  // namespace taxo::ranker
