#pragma once

#include "core/prediction/decoding.h"
#include "core/store/project.h"

namespace taxo {

/// The numbers are stored in projects. A run that was stopped, or whose worker died, stays Unfinished.
enum class RunState { Unfinished = 0, Complete = 1 };

struct Run {
    RunId id{};
    std::string name;
    std::string time;  ///< ISO 8601, in UTC.
    RunState state = RunState::Unfinished;
    StepId historyPosition{};
    std::string settings = "{}";  ///< JSON: the TrainSettings.
    DecisionRule rule;            ///< Wins over the one in the stored model, and is exported with it.
    std::string summary = "{}";   ///< JSON: what training found out, such as its seconds.
    std::int64_t modelBytes = 0;  ///< 0 once its weights are freed.
    std::int64_t checkpointBytes = 0;
};

/// An epoch's training loss, and its validation F1 in percent.
struct CurvePoint {
    int epoch = 0;
    double seconds = 0;
    double loss = 0;
    double microF1 = 0;
    double macroF1 = 0;
};

/// Stores an unfinished run with the name, position and settings of `run`, and the tree of its model.
RunId beginRun(Project& project, const Run& run, const Taxonomy& modelTaxonomy);
void addCurvePoint(Project& project, RunId run, const CurvePoint& point);
/// Comes last, once the model and the predictions are stored.
void completeRun(Project& project, RunId run, const DecisionRule& rule, std::string_view summary,
                 bool makeCurrent);

std::vector<Run> readRuns(const Project& project);
Run readRun(const Project& project, RunId run);
std::vector<CurvePoint> readCurve(const Project& project, RunId run);
/// The very object of Project::taxonomy(), where the two are equal.
std::shared_ptr<const Taxonomy> readRunTaxonomy(const Project& project, RunId run);
/// Differs whenever readRuns() would, and is much quicker.
std::uint64_t runsStamp(const Project& project);

std::optional<RunId> currentRun(const Project& project);
/// The complete run that was asked for, or else the current one. Fails with advice if there is none.
Run requireRun(const Project& project, std::optional<RunId> wanted = std::nullopt);

void setCurrentRun(Project& project, RunId run);
void renameRun(Project& project, RunId run, std::string_view name);
void setDecisionRule(Project& project, RunId run, const DecisionRule& rule);
void deleteRun(Project& project, RunId run);
/// Deletes the weights of every complete run but the current one, and returns their size. Their curves and
/// predictions stay.
std::int64_t freeOldWeights(Project& project);

}  // namespace taxo
