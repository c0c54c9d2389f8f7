#pragma once

#include "core/evaluation/held_out.h"
#include "core/taxonomy/priors.h"

namespace taxo {

/// Something about the tree itself that holds the model back.
struct Ailment {
    enum class Kind { Alike, Empty, Tiny };

    Kind kind = Kind::Empty;
    NodeIndex node = 0;
    std::optional<NodeIndex> other;  ///< The node that the model can't tell it from.
    std::string description;
};

std::string_view kindName(Ailment::Kind kind);

/// Pairs that the model often takes for each other (given its held-out cases over this tree), then branches
/// without texts, then leaves with few.
std::vector<Ailment> checkHealth(const Taxonomy& taxonomy, const NodeCounts& counts, const HeldOut* cases);

}  // namespace taxo
