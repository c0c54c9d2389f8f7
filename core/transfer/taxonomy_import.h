#pragma once

#include "core/taxonomy/taxonomy.h"

namespace taxo {

/// Today's tree with the nodes that only `incoming` has. Nothing is removed, renamed or moved: a node that is
/// there, by external id or by path, only gains an id or a description that it lacked.
Taxonomy mergedTaxonomy(const Taxonomy& today, const Taxonomy& incoming);

}  // namespace taxo
