#pragma once

#include "core/store/edit.h"

/// Each edit here is one step of history, and carries the labels along.
namespace taxo {

/// kRoot for kRootId. Fails if the node is gone, as after an edit in another program.
NodeIndex requireNode(const Taxonomy& taxonomy, NodeId id);

/// The documents that an edit of this node affects: those with a label in its branch.
std::vector<DocumentId> documentsInBranch(const Project& project, NodeId node);

/// A node for the end of the parent's children. It is not stored yet.
Node newChild(const Taxonomy& taxonomy, NodeId parent, std::string_view name);

NodeId addNode(Project& project, NodeId parent, std::string_view name, std::string_view description = {});
/// Renames and describes the node. What has no value stays.
void changeNode(Project& project, NodeId node, const std::optional<std::string>& name,
                const std::optional<std::string>& description);
void moveNode(Project& project, NodeId node, NodeId parent);
/// `into` takes over the node's labels and children. Children of the same name merge too.
void mergeNode(Project& project, NodeId node, NodeId into);
/// Deletes the whole branch. Its labels go to the parent, and their documents to review.
void deleteNode(Project& project, NodeId node);

}  // namespace taxo
