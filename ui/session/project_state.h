#pragma once

#include <QFlags>

#include "core/store/history.h"
#include "core/store/predictions.h"
#include "core/taxonomy/finder.h"

namespace taxo::ui {

/// What a panel may have to read again. A change of the taxonomy comes with all the others.
enum class Changed {
    Taxonomy = 1,
    Documents = 2,     ///< Some were imported.
    Labels = 4,        ///< Any step of history.
    Runs = 8,          ///< The list of runs.
    Predictions = 16,  ///< The current run, its rule, its stored scores, or which of them are in use.
};
Q_DECLARE_FLAGS(Changes, Changed)

/// The part of a project that is quick to read at any size, from one snapshot.
struct ProjectState {
    std::shared_ptr<const Taxonomy> taxonomy = std::make_shared<const Taxonomy>();
    std::shared_ptr<const NodeFinder> finder = std::make_shared<const NodeFinder>(taxonomy);
    StepId position{};
    std::optional<std::string> undo;  ///< Why the step was made that Undo would take back.
    std::optional<std::string> redo;
    std::vector<Run> runs;
    std::uint64_t runsStamp = 0;
    std::optional<Run> run;                             ///< The current one.
    std::shared_ptr<const RunPredictions> predictions;  ///< Of the current run, or null.
    bool crossValidated = false;                        ///< Whether it has cross-validated scores.
};

/// Brings `state` up to date, and returns what differed.
Changes refreshState(const Project& project, ProjectState& state);

}  // namespace taxo::ui

Q_DECLARE_OPERATORS_FOR_FLAGS(taxo::ui::Changes)
