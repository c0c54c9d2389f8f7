#pragma once

#include "core/evaluation/errors.h"

namespace taxo {

/// The level of one of a text's errors. A missed or extra path goes wrong where it parts from the nearest of
/// the text's paths on the other side.
inline int errorLevel(const Taxonomy& taxonomy, Pairing wrong, std::span<const NodeIndex> labelled,
                      std::span<const NodeIndex> predicted) {
    int level = errorLevel(taxonomy, wrong);
    if (wrong.labelled != kRoot && wrong.predicted != kRoot) return level;
    const NodeIndex alone = std::max(wrong.labelled, wrong.predicted);
    for (const NodeIndex other : wrong.labelled == kRoot ? labelled : predicted)
        level = std::max(level, errorLevel(taxonomy, {alone, other}));
    return level;
}

}  // namespace taxo
