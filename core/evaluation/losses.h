#pragma once

#include "core/evaluation/errors.h"
#include "core/evaluation/held_out.h"
#include "core/evaluation/place.h"

namespace taxo {

/// Some texts, and their weight.
struct Amount {
    std::int64_t texts = 0;
    double traffic = 0;

    void add(const Case& text) {
        ++texts;
        traffic += text.traffic;
    }
    double of(Weighting weighting) const { return weighting == Weighting::Traffic ? traffic : texts; }
};

/// A text counts once under each kind and level that it has an error of.
struct ErrorCounts {
    Amount all;
    std::array<Amount, kErrorKinds.size()> byKind;
    std::vector<Amount> byLevel;  ///< From level 1.
};

ErrorCounts countErrors(const HeldOut& cases);

/// The texts that are labelled with one node and get another.
struct Loss {
    Pairing pairing;
    Confusion confusion;  ///< What lists them.
    Amount amount;
};

/// At most `count`, largest first.
std::vector<Loss> largestLosses(const HeldOut& cases, Weighting weighting, std::size_t count);

/// The losses between a branch and the rest of the tree, either way round. The other side is summed up to the
/// node's own level.
std::vector<Loss> confusionsOf(const HeldOut& cases, NodeIndex node, Weighting weighting, std::size_t count);

/// "Wet Cat Food is taken for Dry Cat Food".
std::string describe(const Taxonomy& taxonomy, Pairing wrong);
/// "14 texts, 3% of traffic". Traffic is left out where all texts weigh the same.
std::string describe(const HeldOut& cases, const Amount& amount);

}  // namespace taxo
