#pragma once

#include "core/encoder/sentence_encoder.h"
#include "core/ranker/first_stage.h"
#include "core/ranker/scorer.h"

namespace taxo::ranker {

/// A trained `fast` model, or with an encoder an `accurate` one.
class Ranker final : public Classifier {
public:
    Ranker(std::optional<encoder::SentenceEncoder> encoder, std::unique_ptr<const FirstStage> stage,
           Scorer scorer);
    static std::unique_ptr<Classifier> load(const TensorFile& file, std::shared_ptr<const Taxonomy> taxonomy,
                                            const TrainSettings& settings);

    std::vector<Scores> score(std::span<const std::string> texts) const override;
    std::vector<Scores> scoreInProject(std::span<const std::string> texts, Project& project) const override;
    Explanation explain(const std::string& text, int top, const NodeSet& also) const override;
    std::vector<EdgeWeights> edges() const override;
    std::vector<WeightedWord> strongestWords(NodeIndex node, int count) const override;
    void save(TensorFile& file) const override;

private:
    std::vector<Scores> score(std::span<const std::string> texts, Project* project) const;
    std::vector<NodeExplanation> explainNodes(const shortlist::Shortlists& list, const sparse::Reader& reader,
                                              int top, const NodeSet& also) const;
    void addSentenceEvidence(const std::string& text, const at::Tensor& vector,
                             Explanation& explanation) const;

    std::optional<encoder::SentenceEncoder> encoder_;
    Scorer scorer_;  // Holds the taxonomy, which the stage refers to.
    std::unique_ptr<const FirstStage> stage_;
    std::vector<float> priors_;
};

}  // namespace taxo::ranker
