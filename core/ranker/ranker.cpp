#include "core/ranker/ranker.h"

#include <ATen/ATen.h>

#include "core/model/stored_tensors.h"
#include "core/shortlist/attention.h"
#include "core/shortlist/explaining.h"

namespace taxo::ranker {

using shortlist::Calibration;
using shortlist::Shortlists;

Ranker::Ranker(std::unique_ptr<const FirstStage> stage, Scorer scorer)
    : scorer_(std::move(scorer)),
      stage_(std::move(stage)),
      priors_(priors(*scorer_.taxonomy, stage_->statistics().counts)) {}

std::unique_ptr<Classifier> Ranker::load(const TensorFile& file, std::shared_ptr<const Taxonomy> taxonomy,
                                         const TrainSettings& settings) {
    auto stage = std::make_unique<const FirstStage>(
        *taxonomy, sparse::NgramModel::load(file, taxonomy->size()),
        shortlist::LabelStatistics(*taxonomy, file), settings.fusion == "la");
    Head head(settings, shortlist::kNgramInputs, priors(*taxonomy, stage->statistics().counts),
              model::Parameters(model::loadTensors(file, "head."), at::kCPU));
    return std::make_unique<Ranker>(std::move(stage), Scorer{std::move(taxonomy), std::move(head),
                                                             Calibration::load(file, "calibration.leaves"),
                                                             Calibration::load(file, "calibration.inner")});
}

void Ranker::save(TensorFile& file) const {
    stage_->save(file);
    model::saveTensors(scorer_.head.parameters().all(), file, "head.");
    scorer_.ofLeaves.save(file, "calibration.leaves");
    scorer_.ofInnerNodes.save(file, "calibration.inner");
}

std::vector<Scores> Ranker::score(std::span<const std::string> texts) const {
    std::vector<Scores> all(texts.size());
    stage_->shortlist(std::vector<std::string_view>(texts.begin(), texts.end()),
                      [&](std::size_t text, const Shortlists& lists, const sparse::Reader&) {
                          for (const Scores& scores : scorer_.scores(lists))
                              all[text++] = pruned(*scorer_.taxonomy, scores);
                      });
    return all;
}

Explanation Ranker::explain(const std::string& text, int top, const NodeSet& also) const {
    Explanation explanation{tokenize(text, sparse::kMaxTokens)};
    const std::string_view only = text;
    stage_->shortlist({&only, 1}, [&](std::size_t, const Shortlists& list, const sparse::Reader& reader) {
        explanation.nodes = explainNodes(list, reader, top, also);
    });
    return explanation;
}

std::vector<NodeExplanation> Ranker::explainNodes(const Shortlists& list, const sparse::Reader& reader,
                                                  int top, const NodeSet& also) const {
    const NodeSet& listed = list.nodes.items;
    const std::vector<float> rows = scorer_.logits(list);
    const std::vector<float> withoutParents = scorer_.logits(list, {.downward = false});
    const std::vector<float> withoutChildren = scorer_.logits(list, {.upward = false});
    // The head never sees a node off the shortlist: its logit is the margin's part alone, and its probability
    // 0.
    std::vector<float> logits(priors_.size());
    for (NodeIndex node = 0; node < logits.size(); ++node)
        logits[node] = scorer_.calibration(node)(Head::kMarginWeight * reader.margins()[node]);
    for (std::size_t row = 0; row < listed.size(); ++row) logits[listed[row]] = rows[row];

    auto nodes = shortlist::explainNodes(reader, scorer_.scores(list).front(), logits, Head::kMarginWeight,
                                         priors_, top, also);
    for (NodeExplanation& node : nodes) {
        for (float& part : node.evidence) part *= scorer_.calibration(node.node).slope;
        if (stage_->withAttention()) node.attention = shortlist::attentionOverTokens(reader, node.node);
        const std::size_t row = std::ranges::find(listed, node.node) - listed.begin();
        if (row == listed.size()) continue;
        node.fromParent = rows[row] - withoutParents[row];
        node.fromChildren = rows[row] - withoutChildren[row];
    }
    return nodes;
}

std::vector<EdgeWeights> Ranker::edges() const {
    std::vector<EdgeWeights> edges(priors_.size());
    for (std::size_t node = 0; node < edges.size(); ++node) edges[node].prior = priors_[node];
    if (const model::StructureEncoder* structure = scorer_.head.structure()) {
        const at::Tensor weights = structure->edgeWeights().detach();
        const auto learned = weights.accessor<float, 2>();
        for (std::size_t node = 0; node < edges.size(); ++node) {
            edges[node].up = learned[0][node];
            edges[node].down = learned[1][node];
        }
    }
    return edges;
}

std::vector<WeightedWord> Ranker::strongestWords(NodeIndex node, int count) const {
    return stage_->ngrams().strongestWords(node, count);
}

}  // namespace taxo::ranker
