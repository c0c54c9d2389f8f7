#pragma once

#include "core/review/item.h"
#include "core/store/predictions.h"

namespace taxo {

/// Documents whose label lost its node, or followed a guess in a migration.
ReviewQueue findDisplaced(const Project& project, const RunPredictions* predictions);
ReviewQueue findFlagged(const Project& project, const RunPredictions* predictions);

/// Texts outside a node's branch that are like its name and description. It needs no model, so a new node
/// has candidates at once.
ReviewQueue findCandidates(const Project& project, NodeId node);

}  // namespace taxo
