#pragma once

#include "core/store/project.h"
#include "core/taxonomy/matching.h"

namespace taxo {

/// A node's row. A node that doesn't exist yet, or any more, is a removed one.
struct StoredNode {
    Node node;
    bool removed = false;
    std::optional<NodeId> successor;  ///< The node that it was merged into.

    bool operator==(const StoredNode&) const = default;
};

std::vector<Node> readLiveNodes(const Project& project);
std::optional<StoredNode> readNode(const Project& project, NodeId id);
Successors readSuccessors(const Project& project);
/// The last path of any node that the project has ever had.
std::string lastKnownPath(const Project& project, NodeId id);

struct Heir {
    NodeId node = kRootId;
    bool deleted = false;  ///< On the way a node was deleted and not merged, so the heir means less.
};

/// Who stands for a node today: itself, what it was merged into, or else its nearest ancestor that is left.
Heir heirOf(const Project& project, const Taxonomy& today, NodeId id);

/// Differs between any two states of any project's tree.
std::string taxonomyStamp(const Project& project);

/// Leaves no history: everything but Edit goes through Edit.
void writeNode(Project& project, const StoredNode& stored);

void to_json(Json& json, const StoredNode& stored);
void from_json(const Json& json, StoredNode& stored);

}  // namespace taxo
