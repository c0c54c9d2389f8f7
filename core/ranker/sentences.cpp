#include "core/ranker/sentences.h"

#include <ATen/ATen.h>

#include "core/classifier/validation.h"
#include "core/shortlist/lessons.h"

namespace taxo::ranker {
namespace {

/// The n-grams read the rest of a long text.
constexpr int kMaxSubwords = 128;

at::Tensor encodeLabels(const encoder::SentenceEncoder& encoder, const TrainingTask& task) {
    at::Tensor sums = at::zeros({task.taxonomy->size(), encoder.width()});
    if (!task.settings.names) return sums;
    std::vector<std::string> texts;
    std::vector<std::int64_t> nodes;
    for (auto& [node, text] : shortlist::labelTexts(*task.taxonomy)) {
        std::ranges::replace(text, '_', ' ');
        texts.push_back(std::move(text));
        nodes.push_back(node);
    }
    sums.index_add_(0, at::tensor(nodes), encode(encoder, texts, task.project, task.progress));
    return sums / sums.norm(2, 1, true).clamp_min(1e-6);
}

encoder::SentenceEncoder chooseEncoder(const TrainingTask& task, const shortlist::Folds& folds) {
    auto pretrained = encoder::SentenceEncoder::open(task.settings, kMaxSubwords, task.progress);
    if (!task.settings.fineTune) return pretrained;
    TrainingTask tuning = task;
    tuning.onEpoch = [](const CurvePoint&) {};
    tuning.settings.names = true;
    tuning.train.clear();
    for (std::size_t at = 0; at < task.train.size(); ++at)
        if (folds.leftOut.empty() || !folds.leftOut.front()[at]) tuning.train.push_back(task.train[at]);
    if (tuning.train.empty())
        fail("Fine-tuning needs labelled training texts. Label some, or train without it.");
    const at::Tensor labels = encodeLabels(pretrained, tuning);
    return pretrained.fineTuned(tuning,
                                {labels.const_data_ptr<float>(), static_cast<std::size_t>(labels.numel())});
}

}  // namespace

at::Tensor encode(const encoder::SentenceEncoder& encoder, std::span<const std::string> texts,
                  Project* project, const Progress& progress) {
    const auto values = std::make_shared<std::vector<float>>(encoder.encode(texts, project, progress));
    return at::from_blob(
        values->data(), {std::ssize(texts), encoder.width()}, [values](void*) {}, at::kFloat);
}

Sentences::Sentences(const TrainingTask& task, const shortlist::Folds& folds)
    : encoder(chooseEncoder(task, folds)),
      examples(encode(encoder, textsOf(task.train), task.project, task.progress)),
      labels(encodeLabels(encoder, task)) {}

std::vector<float> splitAmongTokens(std::span<const encoder::VectorPart> parts, std::span<const Token> tokens,
                                    const at::Tensor& slope) {
    std::vector<float> shares(tokens.size());
    for (const encoder::VectorPart& part : parts) {
        const auto token = std::ranges::upper_bound(tokens, part.begin, {}, &Token::end);
        if (token == tokens.end() || token->begin >= part.end)
            continue;  // Punctuation, or a mark around the text.
        shares[token - tokens.begin()] +=
            std::inner_product(part.values.begin(), part.values.end(), slope.const_data_ptr<float>(), 0.0F);
    }
    return shares;
}

}  // namespace taxo::ranker
