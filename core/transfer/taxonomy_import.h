#pragma once

#include "core/store/project.h"

namespace taxo {

struct MergedTaxonomy {
    Taxonomy taxonomy;
    /// Incoming nodes that the project has renamed, moved, merged or deleted, and that stay so.
    std::int64_t keptEdits = 0;
};

/// Today's tree with the nodes that only `incoming` has. Nothing is removed, renamed or moved: a node that is
/// there, by external id or by path, only gains an id or a description that it lacked. One that was there
/// comes back only if `restoring`.
MergedTaxonomy mergedTaxonomy(const Project& project, const Taxonomy& incoming, bool restoring);

}  // namespace taxo
