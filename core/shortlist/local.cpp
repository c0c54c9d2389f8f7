#include "core/shortlist/local.h"

#include <algorithm>
#include <numeric>

#include "core/shortlist/calibration.h"
#include "core/shortlist/explaining.h"
#include "core/shortlist/lessons.h"
#include "core/shortlist/rule_choice.h"
#include "core/shortlist/scratch_pool.h"
#include "core/shortlist/shortlister.h"

namespace taxo::shortlist {
namespace {

constexpr std::size_t kBestNodes = 64;
constexpr std::size_t kStretch = 128;
constexpr Calibration kUsualCalibration{5, 0.5F};

class LocalClassifier final : public Classifier {
public:
    LocalClassifier(std::shared_ptr<const Taxonomy> taxonomy, sparse::NgramModel ngrams,
                    LabelStatistics statistics, Calibration calibration)
        : taxonomy_(std::move(taxonomy)),
          ngrams_(std::move(ngrams)),
          statistics_(std::move(statistics)),
          priors_(priors(*taxonomy_, statistics_.counts)),
          calibration_(calibration),
          readers_([this] { return sparse::Reader(ngrams_); }) {}

    std::vector<Scores> score(std::span<const std::string> texts) const override {
        std::vector<Scores> all(texts.size());
        readers_.forStretches(texts.size(), kStretch,
                              [&](sparse::Reader& reader, std::size_t begin, std::size_t end) {
                                  for (std::size_t text = begin; text < end; ++text) {
                                      reader.read(tokenize(texts[text], sparse::kMaxTokens));
                                      all[text] = pruned(*taxonomy_, scoresOf(reader, bestNodes(reader)));
                                  }
                              });
        return all;
    }

    Explanation explain(const std::string& text, int top, const NodeSet& also) const override {
        Explanation explanation{tokenize(text, sparse::kMaxTokens)};
        readers_.forStretches(1, 1, [&](sparse::Reader& reader, std::size_t, std::size_t) {
            reader.read(explanation.tokens);
            std::vector<float> logits(taxonomy_->size());
            std::ranges::transform(reader.margins(), logits.begin(), calibration_);
            explanation.nodes = explainNodes(reader, scoresOf(reader, allNodes()), logits, calibration_.slope,
                                             priors_, top, also);
        });
        return explanation;
    }

    std::vector<EdgeWeights> edges() const override {
        std::vector<EdgeWeights> edges(priors_.size());
        std::ranges::transform(priors_, edges.begin(), [](float prior) { return EdgeWeights{prior}; });
        return edges;
    }

    std::vector<WeightedWord> strongestWords(NodeIndex node, int count) const override {
        return ngrams_.strongestWords(node, count);
    }

    void save(TensorFile& file) const override {
        ngrams_.save(file);
        statistics_.save(file);
        calibration_.save(file, "calibration");
    }

    /// Fits the calibration, and returns the rule.
    DecisionRule validate(std::span<const Example* const> examples) {
        std::vector<Outcome> outcomes;
        sparse::Reader reader(ngrams_);
        for (const Example* example : examples) {
            reader.read(tokenize(example->text, sparse::kMaxTokens));
            const NodeSet right = taxonomy_->withAncestors(example->labels);
            for (const NodeIndex node : bestNodes(reader))
                outcomes.push_back({reader.margins()[node], std::ranges::binary_search(right, node)});
        }
        calibration_ = calibrate(outcomes, calibration_);
        Trial trial;
        for (Scores& scores : score(textsOf(examples)))
            trial.add(examples[trial.scores.size()]->labels, std::move(scores));
        return chooseRule(*taxonomy_, statistics_, trial);
    }

private:
    NodeSet allNodes() const {
        NodeSet nodes(taxonomy_->size());
        std::iota(nodes.begin(), nodes.end(), 0);
        return nodes;
    }

    NodeSet bestNodes(const sparse::Reader& reader) const {
        NodeSet nodes = allNodes();
        const std::size_t count = std::min(nodes.size(), kBestNodes);
        std::ranges::nth_element(nodes, nodes.begin() + count, std::greater(),
                                 [&](NodeIndex node) { return reader.margins()[node]; });
        return taxonomy_->withAncestors(std::span(nodes).first(count));
    }

    Scores scoresOf(const sparse::Reader& reader, const NodeSet& nodes) const {
        const float trust = trustIn(reader.bag());
        Scores scores;
        for (const NodeIndex node : nodes)
            scores.push_back({node, trust * sigmoid(calibration_(reader.margins()[node]))});
        return scores;
    }

    std::shared_ptr<const Taxonomy> taxonomy_;
    sparse::NgramModel ngrams_;
    LabelStatistics statistics_;
    std::vector<float> priors_;
    Calibration calibration_;
    ScratchPool<sparse::Reader> readers_;
};

TrainedModel train(const TrainingTask& task) {
    if (task.train.empty())
        fail(
            "The preset 'local' needs labelled training texts. The preset 'fast' can start from the nodes' "
            "names.");
    auto classifier =
        std::make_unique<LocalClassifier>(task.taxonomy, std::move(Lessons(task, false).fitNgrams({}).back()),
                                          LabelStatistics(*task.taxonomy, task.train), kUsualCalibration);
    const DecisionRule rule = classifier->validate(validationSample(task));
    TrainSettings settings = task.settings;
    settings.structure = "none";
    settings.fusion.clear();
    settings.names = false;
    return {std::move(classifier), rule, settings};
}

std::unique_ptr<Classifier> load(const TensorFile& file, std::shared_ptr<const Taxonomy> taxonomy,
                                 const TrainSettings&) {
    const Taxonomy& tree = *taxonomy;
    return std::make_unique<LocalClassifier>(std::move(taxonomy), sparse::NgramModel::load(file, tree.size()),
                                             LabelStatistics(tree, file),
                                             Calibration::load(file, "calibration"));
}

}  // namespace

Preset localPreset() {
    return {train, load};
}

}  // namespace taxo::shortlist
