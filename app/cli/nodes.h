#pragma once

#include "core/editing/labels.h"

namespace taxo::cli {

/// The node that an option names, as people write labels. An empty path is the top level.
NodeId nodeNamed(const Project& project, const std::string& path);

/// A list of paths, or null.
Json pathsOf(const Taxonomy& taxonomy, const Labels& labels);

}  // namespace taxo::cli
