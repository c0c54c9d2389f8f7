#pragma once

#include "core/store/project.h"

namespace taxo {

/// Splitting a node gives it new children, and hands its own documents down to them.
struct SplitPlan {
    struct Assignment {
        DocumentId document{};
        std::optional<std::size_t> part;  ///< Into `parts`. No value: the document stays at the node.
    };

    NodeId node{};
    std::vector<std::string> parts;
    std::vector<Assignment> assignments;
};

/// Proposes a part for each document: first for those that have words of a part's name, then for those that
/// are like the first.
SplitPlan proposeSplit(const Project& project, NodeId node, const std::vector<std::string>& parts);

/// One step of history.
void applySplit(Project& project, const SplitPlan& plan);

}  // namespace taxo
