#pragma once

#include "core/taxonomy/taxonomy.h"

namespace taxo {

/// For each node of one tree, the same node in another, if it is there.
using NodeMatches = std::vector<std::optional<NodeIndex>>;

/// Where nodes went when they were merged away.
using Successors = std::unordered_map<NodeId, NodeId>;

/// Matches by id (following merges), then by external id, then by path. A path matches name by name
/// below the matched parent, in any letter case where that is unambiguous.
NodeMatches matchNodes(const Taxonomy& from, const Taxonomy& to, const Successors& successors = {});

}  // namespace taxo
