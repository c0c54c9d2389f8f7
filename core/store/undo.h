#pragma once

#include "core/store/history.h"

namespace taxo {

struct Reversal {
    Step step;  ///< The step that was undone, redone or reverted.
    /// Nodes and documents that were left alone, because they have changed again since.
    std::int64_t skipped = 0;
};

std::optional<StepId> nextUndo(const Project& project);
std::optional<StepId> nextRedo(const Project& project);

/// Each adds a step to the history. The first two fail if there is nothing to do.
Reversal undo(Project& project);
Reversal redo(Project& project);
/// Takes back any earlier step, as a new edit.
Reversal revert(Project& project, StepId step);

}  // namespace taxo
