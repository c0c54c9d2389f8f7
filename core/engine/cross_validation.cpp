#include <nlohmann/json.hpp>

#include "core/engine/examples.h"
#include "core/engine/job.h"
#include "core/engine/presets.h"
#include "core/engine/scoring.h"

namespace taxo::engine {
namespace {

constexpr int kDefaultFolds = 5;
constexpr int kMostFolds = 100;

/// The part without one fold, whose documents are added to `leftOut`.
Examples::Part withoutFold(const Examples::Part& part, int fold, int folds,
                           std::vector<DocumentId>& leftOut) {
    Examples::Part rest;
    for (std::size_t i = 0; i < part.examples.size(); ++i) {
        if (drawFold(part.examples[i].text, folds) == fold) {
            leftOut.push_back(part.documents[i]);
            continue;
        }
        rest.examples.push_back(part.examples[i]);
        rest.isTruth.push_back(part.isTruth[i]);
    }
    return rest;
}

/// Where the folds' scores wait, so that a stopped job leaves the earlier ones whole and shows no part of its
/// own.
constexpr auto kPending = static_cast<PredictionSource>(-1);

/// The documents that no fold covers are those that the run's own model didn't train on.
void publish(Project& project, RunId run) {
    Transaction transaction(project.database());
    deleteScores(project, run, PredictionSource::CrossValidation);
    project.database().run("UPDATE predictions SET source = ? WHERE run = ? AND source = ?",
                           PredictionSource::CrossValidation, run, kPending);
    project.database().run(
        "INSERT OR IGNORE INTO predictions SELECT run, ?, document, scores FROM predictions WHERE run = ? "
        "AND source = ?",
        PredictionSource::CrossValidation, run, PredictionSource::Model);
    transaction.commit();
}

}  // namespace

Json crossValidate(const Job& job) {
    const int folds = job.request.value("folds", kDefaultFolds);
    if (folds < 2 || folds > kMostFolds)
        fail<UsageError>("Cross-validation takes from 2 to {} folds.", kMostFolds);
    Project project = Project::open(job.projectFile());
    const Run run = requireRun(project, job.run());
    if (run.modelBytes > 0) score(job);
    const auto taxonomy = readRunTaxonomy(project, run.id);
    const Examples examples = readExamples(project, *taxonomy);
    deleteScores(project, run.id, kPending);
    for (int fold = 0; fold < folds; ++fold) {
        TrainingTask task{.taxonomy = taxonomy,
                          .settings = Json::parse(run.settings).get<TrainSettings>(),
                          .project = &project};
        std::vector<DocumentId> leftOut;
        assignExamples({withoutFold(examples.train, fold, folds, leftOut),
                        withoutFold(examples.val, fold, folds, leftOut)},
                       task);
        if (leftOut.empty()) continue;
        task.progress = [&, stage = phrase("Fold {} of {}", fold + 1, folds)](std::string_view,
                                                                              double fraction) {
            job.progress(stage, (fold + fraction) / folds);
        };
        const TrainedModel trained = presetOf(task.settings).train(task);
        scoreDocuments(project, run.id, kPending, *trained.classifier, leftOut, ignoreProgress);
    }
    publish(project, run.id);
    return {{"run", run.id}, {"scored", examples.train.documents.size() + examples.val.documents.size()}};
}

}  // namespace taxo::engine
