#include "ui/session/project_state.h"

#include "core/store/undo.h"

namespace taxo::ui {
namespace {

std::optional<std::string> reasonOf(const Project& project, std::optional<StepId> step) {
    return step ? std::optional(readStep(project, *step).why) : std::nullopt;
}

bool importedBetween(const Project& project, StepId before, StepId now) {
    for (std::int64_t step = number(now); step > number(before); --step)
        if (readStep(project, StepId{step}).kind == StepKind::Import) return true;
    return false;
}

Changes refreshRuns(const Project& project, ProjectState& state, bool newTree) {
    Changes changes;
    if (const auto stamp = runsStamp(project); std::exchange(state.runsStamp, stamp) != stamp) {
        state.runs = readRuns(project);
        changes |= Changed::Runs;
    }

    const auto current = currentRun(project);
    const auto before =
        std::exchange(state.run, current ? std::optional(*std::ranges::find(state.runs, *current, &Run::id))
                                         : std::nullopt);
    const bool sameModel =
        current ? before && before->id == *current && before->rule == state.run->rule : !before;
    if (newTree || !sameModel) {
        state.predictions = current ? std::make_shared<const RunPredictions>(project, *current) : nullptr;
        changes |= Changed::Runs | Changed::Predictions;
    }
    const bool crossValidated = current && hasScores(project, *current, PredictionSource::CrossValidation);
    if (std::exchange(state.crossValidated, crossValidated) != crossValidated)
        changes |= Changed::Predictions;
    return changes;
}

}  // namespace

Changes refreshState(const Project& project, ProjectState& state) {
    const Transaction snapshot(project.database(), Transaction::Mode::Read);
    Changes changes;
    const auto taxonomy = project.taxonomy();
    const bool newTree = std::exchange(state.taxonomy, taxonomy) != taxonomy;
    if (newTree) {
        changes = Changed::Taxonomy | Changed::Documents | Changed::Labels;
        state.finder = std::make_shared<const NodeFinder>(taxonomy);
    }

    const StepId position = historyPosition(project);
    if (position != state.position) {
        changes |= Changed::Labels;
        if (!newTree && importedBetween(project, state.position, position)) changes |= Changed::Documents;
        state.position = position;
        state.undo = reasonOf(project, nextUndo(project));
        state.redo = reasonOf(project, nextRedo(project));
    }
    return changes | refreshRuns(project, state, newTree);
}

}  // namespace taxo::ui
