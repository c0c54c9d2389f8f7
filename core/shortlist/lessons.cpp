#include "core/shortlist/lessons.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace taxo::shortlist {
namespace {

/// Traffic spans many orders of magnitude, and the rare texts still have to be learnt.
std::vector<float> costsOf(std::span<const Example> examples) {
    const auto root = [](const Example& example) {
        return std::sqrt(std::clamp(example.weight, 0.0F, 1e30F));
    };
    double total = 0;
    for (const Example& example : examples) total += root(example);
    std::vector<float> costs;
    for (const Example& example : examples)
        costs.push_back(total > 0 ? std::clamp(root(example) * examples.size() / total, 0.1, 10.0) : 1.0);
    return costs;
}

}  // namespace

std::vector<LabelText> labelTexts(const Taxonomy& taxonomy) {
    std::vector<LabelText> texts;
    texts.reserve(2 * taxonomy.nodes().size());
    for (NodeIndex node = 0; node < taxonomy.size(); ++node) texts.push_back({node, taxonomy.name(node)});
    for (NodeIndex node = 0; node < taxonomy.size(); ++node) {
        texts.push_back({node, fmt::to_string(fmt::join(taxonomy.names(node), ", "))});
        if (!taxonomy.node(node).description.empty())
            texts.push_back({node, taxonomy.node(node).description});
    }
    return texts;
}

Lessons::Lessons(const TrainingTask& task, bool withNames) : task_(task), costs_(costsOf(task.train)) {
    if (withNames) names_ = labelTexts(*task.taxonomy);
    for (const Example& example : task.train) nodes_.addRow(task.taxonomy->withAncestors(example.labels));
    for (const LabelText& name : names_) nodes_.addRow(task.taxonomy->lineage(name.node));
    costs_.resize(nodes_.size(), 1);
}

std::vector<sparse::NgramModel> Lessons::fitNgrams(std::span<const sparse::LeftOut> folds,
                                                   sparse::Models wanted) const {
    task_.progress(phrase("Reading texts"), 0);
    std::vector<std::string_view> texts;
    texts.reserve(nodes_.size());
    for (const Example& example : task_.train) texts.emplace_back(example.text);
    for (const LabelText& name : names_) texts.emplace_back(name.text);
    const auto vocabulary = std::make_shared<const sparse::Vocabulary>(
        std::span(texts).first(exampleCount()), std::span(texts).subspan(exampleCount()));
    const sparse::TextVectors vectors(*vocabulary, texts);

    const NodeIndex nodeCount = task_.taxonomy->size();
    sparse::NameVectors names = sparse::nameVectors(vectors, exampleCount(), names_.empty() ? 0 : nodeCount);
    names.lengths.resize(nodeCount);
    const auto sharedNames = std::make_shared<const sparse::NameVectors>(std::move(names));
    std::vector<sparse::NgramModel> models;
    for (auto& linear : sparse::fitLinear({vectors, nodes_, costs_, nodeCount}, folds, task_.settings.seed,
                                          task_.progress, wanted))
        models.push_back({vocabulary, sharedNames, std::move(linear)});
    return models;
}

}  // namespace taxo::shortlist
