#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/taxonomy/taxonomy.h"

namespace taxo {

/// What speaks for a label, from models and texts other than the document's own.
enum Sign {
    kMargin,
    kParentMargin,
    kTopMargin,
    kNeighbourVote,
    kNearestNeighbour,
    kNameCosine,
    kLogCount,
    kStopMargin,  ///< For an inner node, in place of kMargin.
    // The rest are offsets, which may count against a label too.
    kInner,
    kConstant,
    kSignCount
};
using Signs = std::array<float, kSignCount>;

/// A label that may be the true one, and the slip that would have led from it to the label that was given.
struct Contender {
    enum class Slip { None, Near, Far, Impossible };

    NodeIndex node = kRoot;
    Slip slip = Slip::None;
    float ways = 1;       ///< How many labels such a slip could have led to.
    float standsFor = 1;  ///< One that was drawn at random stands for many unlikely labels.
    Signs signs{};
};

/// The first is the label that was given.
using Contest = std::vector<Contender>;

/// Bayes's rule over contests: how likely each label is by its signs, times how likely its slip is. Both are
/// fitted to the project by expectation-maximisation, so it learns how its labellers go wrong.
class Referee {
public:
    /// Each kind of slip is taken to happen at `leastRate` or more.
    Referee(std::span<const Contest* const> contests, double leastRate);

    /// For each contender, the probability that it is the true label.
    std::vector<double> judge(const Contest& contest) const;

private:
    std::vector<double> beliefs(const Contest& contest) const;
    void weighSlips(const Contest& contest, std::vector<double>& beliefs) const;

    Signs weights_;
    std::array<double, 4> slipRates_{0.95, 0.025, 0.025, 0};
};

}  // namespace taxo
