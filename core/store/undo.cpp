#include "core/store/undo.h"

#include <set>

#include "core/base/error.h"
#include "core/store/documents.h"

namespace taxo {
namespace {

/// Takes `current` back to the state before the change, if it still stands as the change left it.
template <class Id, class State, class Put>
bool restore(const Change<Id, State>& change, const State& current, const Put& put) {
    if (current != change.after) return current == change.before;
    put(change.before);
    return true;
}

/// Of the nodes that taking the step back would remove, those that a later import has given children.
std::set<NodeId> nodesBuiltOn(const Taxonomy& today, std::span<const NodeChange> changes) {
    std::set<NodeId> changed, removed, builtOn;
    for (const NodeChange& change : changes) {
        changed.insert(change.id);
        if (change.before.removed && !change.after.removed) removed.insert(change.id);
    }
    for (NodeIndex node = today.size() - 1; node >= 0 && !removed.empty(); --node)
        if (const Node& child = today.node(node);
            removed.contains(child.parent) && (!changed.contains(child.id) || builtOn.contains(child.id)))
            builtOn.insert(child.parent);
    return builtOn;
}

/// The latest undo that hasn't been redone, before the step that is being written.
StepId openUndo(const Project& project) {
    int redone = 0;
    for (auto id = number(historyPosition(project)) - 1;; --id) {
        const StepKind kind = readStep(project, StepId{id}).kind;
        if (kind == StepKind::Redo) ++redone;
        if (kind == StepKind::Undo && redone-- == 0) return StepId{id};
    }
}

/// Takes back `step`, under the name of `named`.
Reversal takeBack(Edit& edit, StepId step, StepId named, std::string_view verb) {
    Project& project = edit.project();
    Reversal result{readStep(project, named)};
    edit.setWhy(fmt::format("{}: {}", verb, result.step.why));
    const std::vector<NodeChange> changes = nodeChanges(project, step);
    const std::set<NodeId> builtOn =
        changes.empty() ? std::set<NodeId>() : nodesBuiltOn(*project.taxonomy(), changes);
    for (const NodeChange& change : changes)
        result.skipped += builtOn.contains(change.id) ||
                          !restore(change, readNode(project, change.id).value(),
                                   [&](const StoredNode& node) { edit.putStoredNode(node); });
    forEachDocumentChange(project, step, [&](const DocumentChange& change) {
        result.skipped +=
            !restore(change, readDocument(project, change.id, Detail::WithoutText).annotation,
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
    return takeBack(edit, *step, *step, phrase("Undo"));
}

Reversal redo(Project& project) {
    Edit edit(project, "", StepKind::Redo);
    const auto step = nextRedo(project);
    if (!step) fail("{}: there is no edit to redo.", project.file().string());
    project.database().run("UPDATE undo_stack SET undone = 0 WHERE step = ?", *step);
    // The undo may have moved labels that were imported after the step itself.
    return takeBack(edit, openUndo(project), *step, phrase("Redo"));
}

Reversal revert(Project& project, StepId step) {
    if (readStep(project, step).kind == StepKind::Import && readStep(project, step).documents == 0)
        fail("Step {} is an import that changed no existing label, so it has nothing to revert.",
             number(step));
    Edit edit(project, "");
    return takeBack(edit, step, step, phrase("Revert"));
}

}  // namespace taxo
