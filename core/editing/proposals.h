#pragma once

#include "core/taxonomy/matching.h"

namespace taxo {

/// Guesses matches for old nodes that have none by id or path: a node whose children went to one new
/// parent, the same name somewhere else, or a like name nearby. Returns which nodes it guessed.
std::vector<bool> proposeMatches(const Taxonomy& old, const Taxonomy& next, NodeMatches& matches);

}  // namespace taxo
