#include "core/store/undo.h"

#include "core/base/error.h"
#include "core/store/documents.h"

namespace taxo {
namespace {

enum class Direction { Back, Forward };

/// Takes `current` to one end of the change, if it still stands at the other.
template <class Id, class State, class Put>
bool cross(const Change<Id, State>& change, const State& current, Direction direction, const Put& put) {
    const bool back = direction == Direction::Back;
    const State& target = back ? change.before : change.after;
    if (current != (back ? change.after : change.before)) return current == target;
    put(target);
    return true;
}

Reversal replay(Edit& edit, StepId step, Direction direction, std::string_view verb) {
    Project& project = edit.project();
    Reversal result{readStep(project, step)};
    edit.setWhy(fmt::format("{}: {}", verb, result.step.why));
    for (const NodeChange& change : nodeChanges(project, step))
        result.skipped += !cross(change, readNode(project, change.id).value(), direction,
                                 [&](const StoredNode& node) { edit.putStoredNode(node); });
    forEachDocumentChange(project, step, [&](const DocumentChange& change) {
        result.skipped +=
            !cross(change, readDocument(project, change.id, Detail::WithoutText).annotation, direction,
                   [&](const Annotation& annotation) { edit.annotate(change.id, annotation); });
    });
    edit.commit();
    return result;
}

}  // namespace

std::optional<StepId> nextUndo(const Project& project) {
    return project.database().value<StepId>("SELECT max(step) FROM undo_stack WHERE undone = 0");
}

std::optional<StepId> nextRedo(const Project& project) {
    return project.database().value<StepId>("SELECT min(step) FROM undo_stack WHERE undone = 1");
}

Reversal undo(Project& project) {
    Edit edit(project, "", StepKind::Undo);
    const auto step = nextUndo(project);
    if (!step) fail("{}: there is no edit to undo.", project.file().string());
    project.database().run("UPDATE undo_stack SET undone = 1 WHERE step = ?", *step);
    return replay(edit, *step, Direction::Back, phrase("Undo"));
}

Reversal redo(Project& project) {
    Edit edit(project, "", StepKind::Redo);
    const auto step = nextRedo(project);
    if (!step) fail("{}: there is no edit to redo.", project.file().string());
    project.database().run("UPDATE undo_stack SET undone = 0 WHERE step = ?", *step);
    return replay(edit, *step, Direction::Forward, phrase("Redo"));
}

Reversal revert(Project& project, StepId step) {
    if (readStep(project, step).kind == StepKind::Import && readStep(project, step).documents == 0)
        fail("Step {} is an import that changed no existing label, so it has nothing to revert.",
             number(step));
    Edit edit(project, "");
    return replay(edit, step, Direction::Back, phrase("Revert"));
}

}  // namespace taxo
