#pragma once

#include "core/evaluation/held_out.h"
#include "core/evaluation/metrics.h"
#include "core/evaluation/ranges.h"

namespace taxo {

/// The metrics of some of the nodes, or of some of the texts. One of the four keys says which.
struct Slice {
    std::string name;
    std::int64_t texts = 0;
    Metrics metrics;

    std::optional<int> level;
    std::optional<Range> frequency;  ///< Training texts in a node's branch.
    std::optional<Range> length;
    std::optional<std::pair<std::string, std::string>> metadata;

    /// An exact match is a matter of whole texts, so a slice of the nodes has none.
    bool hasExactMatch() const { return !level && !frequency; }
};

struct Slicing {
    std::string name;
    std::vector<Slice> slices;
};

std::vector<Slice> slicesByLevel(const HeldOut& cases, Weighting weighting);

struct Slicings {
    Slicing byLevel;
    Slicing byFrequency;
    Slicing byLength;
    std::vector<Slicing> byColumn;  ///< The commonest values of each column in which some value repeats.

    std::vector<const Slicing*> all() const;
};

Slicings sliceCases(const Project& project, const HeldOut& cases, Weighting weighting,
                    const Progress& progress = ignoreProgress);

}  // namespace taxo
