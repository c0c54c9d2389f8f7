#pragma once

#include "core/store/edit.h"

namespace taxo {

struct Step {
    StepId id{};
    std::string time;  ///< ISO 8601, in UTC.
    std::string author;
    StepKind kind = StepKind::Edit;
    std::string why;
    std::int64_t nodes = 0;  ///< How many it changed.
    std::int64_t documents = 0;
};

template <class Id, class State>
struct Change {
    Id id;
    State before;
    State after;
};
using NodeChange = Change<NodeId, StoredNode>;
using DocumentChange = Change<DocumentId, Annotation>;

/// The last step, or 0. Steps are numbered from 1 without gaps.
StepId historyPosition(const Project& project);
Step readStep(const Project& project, StepId id);
std::vector<NodeChange> nodeChanges(const Project& project, StepId step);
void forEachDocumentChange(const Project& project, StepId step,
                           const std::function<void(const DocumentChange&)>& visit);

/// The changes to documents after an earlier position, in order, for bringing a figure up to date. No value
/// where that wouldn't do or wouldn't pay: after an import, a change to the tree, or many changes.
std::optional<std::vector<DocumentChange>> fewChangesSince(const Project& project, StepId position);

/// What differs from an earlier position, such as the one that a run saw. An undone edit doesn't count.
struct EditsSince {
    std::int64_t labels = 0;  ///< Documents of the training and validation splits.
    std::int64_t testLabels =
        0;  ///< Apart, since agreeing with a model raises its score without improving it.
    std::int64_t nodes = 0;
};
EditsSince editsSince(const Project& project, StepId position);

}  // namespace taxo
