#pragma once

#include "core/classifier/classifier.h"
#include "core/sparse/ngram_model.h"

namespace taxo::shortlist {

struct LabelText {
    NodeIndex node = 0;
    std::string text;
};

/// Every node's name, in order, and then the paths and descriptions.
std::vector<LabelText> labelTexts(const Taxonomy& taxonomy);

/// What a model learns from: the training texts, and after them each node's name, path and description as
/// texts of that node. Those are all that a node without examples has.
class Lessons {
public:
    Lessons(const TrainingTask& task, bool withNames);

    std::size_t exampleCount() const { return task_.train.size(); }
    float cost(std::size_t lesson) const { return costs_[lesson]; }

    /// A model for each fold, and last the model of all lessons.
    std::vector<sparse::NgramModel> fitNgrams(std::span<const sparse::LeftOut> folds,
                                              sparse::Models wanted = sparse::Models::FoldsAndWhole) const;

private:
    const TrainingTask& task_;
    std::vector<LabelText> names_;
    sparse::Rows<NodeIndex> nodes_;  ///< By lesson, with ancestors.
    std::vector<float> costs_;
};

}  // namespace taxo::shortlist
