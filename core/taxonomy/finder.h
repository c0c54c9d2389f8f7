#pragma once

#include <memory>

#include "core/taxonomy/taxonomy.h"

namespace taxo {

/// Finds nodes as one types: "cat wet" finds `Pet Care > Cats > Cat Food > Wet Cat Food`.
class NodeFinder {
public:
    explicit NodeFinder(std::shared_ptr<const Taxonomy> taxonomy);

    /// The nodes whose path has every typed word as part of a name, best first.
    std::vector<NodeIndex> find(std::string_view typed, std::size_t count) const;

private:
    std::shared_ptr<const Taxonomy> taxonomy_;
    std::string names_;  ///< Each folded, between spaces, end to end, so that one search covers all.
    std::vector<std::size_t> starts_;
};

}  // namespace taxo
