#include "core/paper/starting_model.h"

#include <ATen/ATen.h>

#include "core/classifier/validation.h"
#include "core/paper/word_vectors.h"
#include "core/taxonomy/priors.h"

namespace taxo::paper {
namespace {

/// Each node starts as likely as it is common, which saves the first epoch from learning only that.
at::Tensor baseLogits(const TrainingTask& task) {
    NodeCounts counts(*task.taxonomy);
    for (const Example& example : task.train) counts.add(*task.taxonomy, example.labels);
    return ((at::tensor(counts.inBranch, at::kLong) + 0.5) / (counts.texts + 1)).logit();
}

/// Where the widths differ, the columns that both have are taken.
void startLabelsFromNames(const at::Tensor& labels, const at::Tensor& words, const Taxonomy& taxonomy,
                          const Vocabulary& vocabulary) {
    const int64_t width = std::min(labels.size(1), words.size(1));
    for (NodeIndex node = 0; node < taxonomy.size(); ++node) {
        std::vector<int64_t> known;
        for (const Token& token : vocabulary.tokens(taxonomy.name(node)))
            if (const auto id = vocabulary.find(token.text)) known.push_back(*id);
        if (!known.empty())
            labels[node]
                .narrow(0, 0, width)
                .copy_(words.index_select(0, model::indexTensor(known, words.device()))
                           .mean(0)
                           .narrow(0, 0, width));
    }
}

}  // namespace

std::unique_ptr<PaperModel> startingModel(const TrainingTask& task, TrainSettings& settings,
                                          at::Device device) {
    Vocabulary vocabulary = Vocabulary::of(task.train, settings.paper);
    WordVectors vectors;
    if (!settings.paper.wordVectors.empty()) {
        task.progress(phrase("Reading word vectors"), 0);
        vectors = readWordVectors(settings.paper.wordVectors, vocabulary);
        settings.paper.wordWidth = vectors.width;
        task.onNote(
            phrase("{} of {} words have a vector.", vectors.byId.size(), vocabulary.words().size() - 1));
    }
    auto result =
        std::make_unique<PaperModel>(task.taxonomy, settings, std::move(vocabulary),
                                     priorsOf(*task.taxonomy, task.train), model::Parameters(device));

    const at::NoGradGuard noGradients;
    const model::Tensors& weights = result->network().parameters().all();
    for (const auto& [id, values] : vectors.byId) weights.at("words")[id].copy_(at::tensor(values));
    weights.at("classifier.bias").copy_(baseLogits(task));
    if (weights.contains("labels"))
        startLabelsFromNames(weights.at("labels"), weights.at("words"), *task.taxonomy, result->vocabulary());
    return result;
}

}  // namespace taxo::paper
