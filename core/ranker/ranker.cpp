#include "core/ranker/ranker.h"

#include <ATen/ATen.h>

#include "core/model/stored_tensors.h"
#include "core/ranker/sentences.h"
#include "core/shortlist/attention.h"
#include "core/shortlist/explaining.h"

namespace taxo::ranker {

using shortlist::Calibration;
using shortlist::Shortlists;

/// Files of format 1 don't have it.
constexpr const char* kLikeliestLeaf = "calibration.likeliest";

Ranker::Ranker(std::optional<encoder::SentenceEncoder> encoder, std::unique_ptr<const FirstStage> stage,
               Scorer scorer)
    : encoder_(std::move(encoder)),
      scorer_(std::move(scorer)),
      stage_(std::move(stage)),
      priors_(priors(*scorer_.taxonomy, stage_->parts().statistics.counts)) {}

std::unique_ptr<Classifier> Ranker::load(const TensorFile& file, std::shared_ptr<const Taxonomy> taxonomy,
                                         const TrainSettings& settings) {
    FirstStage::Parts parts{sparse::NgramModel::load(file, taxonomy->size()),
                            shortlist::LabelStatistics(*taxonomy, file), std::nullopt,
                            settings.fusion == "la"};
    std::optional<encoder::SentenceEncoder> encoder;
    if (settings.preset == "accurate") {
        encoder = encoder::SentenceEncoder::load(file, settings);
        parts.meaning.emplace(*taxonomy, file, encoder->width());
    }
    auto stage = std::make_unique<const FirstStage>(*taxonomy, std::move(parts));
    Head head(settings, stage->inputCount(), priors(*taxonomy, stage->parts().statistics.counts),
              model::Parameters(model::loadTensors(file, "head."), at::kCPU));
    Scorer scorer{std::move(taxonomy), std::move(head), Calibration::load(file, "calibration.leaves"),
                  Calibration::load(file, "calibration.inner")};
    if (file.tensors().contains(kLikeliestLeaf))
        scorer.ofLikeliestLeaf = Calibration::load(file, kLikeliestLeaf);
    return std::make_unique<Ranker>(std::move(encoder), std::move(stage), std::move(scorer));
}

void Ranker::save(TensorFile& file) const {
    if (encoder_) encoder_->save(file);
    stage_->save(file);
    model::saveTensors(scorer_.head.parameters().all(), file, "head.");
    scorer_.ofLeaves.save(file, "calibration.leaves");
    scorer_.ofInnerNodes.save(file, "calibration.inner");
    scorer_.ofLikeliestLeaf.save(file, kLikeliestLeaf);
}

std::vector<Scores> Ranker::score(std::span<const std::string> texts) const {
    return score(texts, nullptr);
}

std::vector<Scores> Ranker::scoreInProject(std::span<const std::string> texts, Project& project) const {
    return score(texts, &project);
}

std::vector<Scores> Ranker::score(std::span<const std::string> texts, Project* project) const {
    std::vector<Scores> all(texts.size());
    const at::Tensor vectors = encoder_ ? encode(*encoder_, texts, project) : at::Tensor();
    stage_->shortlist(texts, vectors, [&](std::size_t text, const Shortlists& lists, const sparse::Reader&) {
        for (const Scores& scores : scorer_.scores(lists)) all[text++] = pruned(*scorer_.taxonomy, scores);
    });
    return all;
}

Explanation Ranker::explain(const std::string& text, int top, const NodeSet& also) const {
    Explanation explanation{tokenize(text, sparse::kMaxTokens)};
    const at::Tensor vectors = encoder_ ? encode(*encoder_, {&text, 1}, nullptr) : at::Tensor();
    stage_->shortlist({&text, 1}, vectors,
                      [&](std::size_t, const Shortlists& list, const sparse::Reader& reader) {
                          explanation.nodes = explainNodes(list, reader, top, also);
                      });
    if (encoder_) addSentenceEvidence(text, vectors[0], explanation);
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
        if (stage_->parts().withAttention) node.attention = shortlist::attentionOverTokens(reader, node.node);
        const std::size_t row = std::ranges::find(listed, node.node) - listed.begin();
        if (row == listed.size()) continue;
        node.fromParent = rows[row] - withoutParents[row];
        node.fromChildren = rows[row] - withoutChildren[row];
    }
    return nodes;
}

void Ranker::addSentenceEvidence(const std::string& text, const at::Tensor& vector,
                                 Explanation& explanation) const {
    const std::vector<encoder::VectorPart> parts = encoder_->parts(text);
    for (NodeExplanation& node : explanation.nodes) {
        const float weight = Head::kMeaningWeight * scorer_.calibration(node.node).slope;
        const at::Tensor slope = stage_->parts().meaning->marginSlope(vector, node.node) * weight;
        std::ranges::transform(node.evidence, splitAmongTokens(parts, explanation.tokens, slope),
                               node.evidence.begin(), std::plus());
    }
}

std::vector<EdgeWeights> Ranker::edges() const {
    std::vector<EdgeWeights> edges(priors_.size());
    for (std::size_t node = 0; node < edges.size(); ++node) edges[node].prior = priors_[node];
    if (const model::StructureEncoder* structure = scorer_.head.structure()) {
        const at::Tensor weights = structure->edgeWeights().detach();
        const auto learned = weights.accessor<float, 2>();
        for (NodeIndex node = 0; node < edges.size(); ++node) {
            edges[node].up = learned[0][node];
            edges[node].down = learned[1][node];
        }
    }
    return edges;
}

std::vector<WeightedWord> Ranker::strongestWords(NodeIndex node, int count) const {
    return stage_->parts().ngrams.strongestWords(node, count);
}

}  // namespace taxo::ranker
