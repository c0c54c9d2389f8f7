#pragma once

#include "core/prediction/explanation.h"

/// The worker's larger answers. Nodes travel by id, so either side may read them over its own state of the
/// tree.
namespace taxo {

/// What `explain --json` prints.
Json explanationToJson(const Explanation& explanation, const Taxonomy& taxonomy);
/// Leaves out nodes that the tree doesn't have.
Explanation explanationFromJson(const Json& json, const Taxonomy& taxonomy);

/// One for each node. A node that the model doesn't know has no value.
using TreeEdges = std::vector<std::optional<EdgeWeights>>;

Json edgesToJson(const TreeEdges& edges, const Taxonomy& taxonomy);
TreeEdges edgesFromJson(const Json& json, const Taxonomy& taxonomy);

}  // namespace taxo
