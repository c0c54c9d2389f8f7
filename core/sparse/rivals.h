#pragma once

#include "core/sparse/problem.h"

namespace taxo::sparse {

/// For each block of kBlock nodes, the texts that it has to learn from: its own, those that resemble its
/// own, and a few at random. A text is in a bounded number of blocks, however many nodes there are.
Rows<std::uint32_t> findRivals(const Problem& problem, std::uint64_t seed);

}  // namespace taxo::sparse
