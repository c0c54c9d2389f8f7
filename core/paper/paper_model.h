#pragma once

#include "core/model/hiagm.h"
#include "core/paper/vocabulary.h"

namespace taxo::paper {

std::vector<int> parentsOf(const Taxonomy& taxonomy);

/// The network that completed settings describe.
model::HiagmShape shapeOf(const TrainSettings& settings, std::int64_t words, bool released = false);

class PaperModel final : public Classifier {
public:
    PaperModel(std::shared_ptr<const Taxonomy> taxonomy, const TrainSettings& settings, Vocabulary vocabulary,
               std::vector<float> priors, model::Parameters parameters);
    static std::unique_ptr<PaperModel> load(const TensorFile& file, std::shared_ptr<const Taxonomy> taxonomy,
                                            const TrainSettings& settings, at::Device device);

    std::vector<Scores> score(std::span<const std::string> texts) const override;
    Explanation explain(const std::string& text, int top, const NodeSet& also) const override;
    std::vector<EdgeWeights> edges() const override;
    std::vector<WeightedWord> strongestWords(NodeIndex node, int count) const override;
    void save(TensorFile& file) const override;

    std::vector<Scores> score(std::span<const WordIds> texts) const;
    /// [texts, nodes], on the CPU.
    at::Tensor logits(std::span<const WordIds> texts, const model::Pass& pass) const;

    const Vocabulary& vocabulary() const { return vocabulary_; }
    model::Hiagm& network() { return network_; }
    const model::Pass& pass() const { return pass_; }

private:
    using BatchVisitor = std::function<void(std::span<const int64_t> rows, const at::Tensor& logits)>;

    void inBatches(std::span<const WordIds> texts, const model::Pass& pass, const BatchVisitor& visit) const;
    Scores probabilities(const float* logits) const;

    std::shared_ptr<const Taxonomy> taxonomy_;
    Vocabulary vocabulary_;
    std::vector<float> priors_;
    model::Hiagm network_;
    model::Pass pass_;
};

}  // namespace taxo::paper
