#pragma once

#include "core/corpus/split.h"
#include "core/prediction/labeller.h"
#include "core/store/runs.h"

namespace taxo {

/// The numbers are stored in projects. Cross-validated scores come from models with the run's settings that
/// didn't train on the document.
enum class PredictionSource { Model = 0, CrossValidation = 1 };

/// In one transaction. The scores are over the run's own tree.
void writeScores(Project& project, RunId run, PredictionSource source, std::span<const DocumentId> documents,
                 std::span<const Scores> scores);
void deleteScores(Project& project, RunId run, PredictionSource source);
bool hasScores(const Project& project, RunId run, PredictionSource source);
/// Documents that were imported or whose text changed after the run's model last scored the project.
std::vector<DocumentId> unscoredDocuments(const Project& project, RunId run,
                                          std::optional<Split> split = std::nullopt);

/// A run's stored predictions, over the tree and with the rule that the project had when this was made.
/// It holds no connection, so threads may share it.
class RunPredictions {
public:
    RunPredictions(const Project& project, RunId run);

    RunId run() const { return run_; }
    const Labeller& labeller() const { return labeller_; }

    std::optional<Prediction> read(const Project& project, DocumentId document,
                                   PredictionSource source = PredictionSource::Model) const;
    /// Over the run's own tree, for trying other rules.
    std::optional<Scores> readScores(const Project& project, DocumentId document,
                                     PredictionSource source) const;

private:
    RunId run_;
    Labeller labeller_;
};

}  // namespace taxo
