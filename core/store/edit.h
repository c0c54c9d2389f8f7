#pragma once

#include "core/corpus/document.h"
#include "core/store/nodes.h"

namespace taxo {

/// The numbers are stored in projects. Only an Edit can be undone; the others are just recorded.
enum class StepKind { Edit = 0, Import = 1, Undo = 2, Redo = 3 };
enum class Subject { Node = 0, Document = 1 };

/// One step of history, in one transaction. Every change to labels or to the tree is made through it.
///
/// It keeps labels sound whatever is done to the tree. A label follows its node into a merge. One whose
/// node is deleted goes to the nearest ancestor that is left, and its document is marked as displaced.
class Edit {
public:
    Edit(Project& project, std::string_view why, StepKind kind = StepKind::Edit);

    Project& project() const { return project_; }
    void setWhy(std::string_view why);

    /// Adds the node, or changes the one with its id. The tree need only be whole again before the next
    /// annotation, or the commit.
    void putNode(const Node& node) { putStoredNode({node}); }
    /// Adds or changes each node that differs from today's. Removes none.
    void putNodes(const std::vector<Node>& nodes);
    /// Its children must be moved or removed too.
    void removeNode(NodeId id, std::optional<NodeId> successor = std::nullopt);
    void putStoredNode(const StoredNode& stored);

    /// Whether that changed anything. The labels may come in any order, and with their ancestors.
    bool annotate(DocumentId id, Annotation annotation);

    /// No step is recorded for an Edit that changed nothing.
    std::optional<StepId> commit();

private:
    void record(Subject subject, std::int64_t id, const Json& before, const Json& after);
    const Taxonomy& taxonomy();
    Annotation settled(Annotation annotation);
    void settleAllLabels();
    void checkSiblingNames();

    Project& project_;
    Transaction transaction_;
    StepKind kind_;
    StepId step_{};
    std::shared_ptr<const Taxonomy> taxonomy_;
    std::vector<NodeId> placedNodes_;
    bool reshaped_ = false;
    bool changed_ = false;
};

}  // namespace taxo
