#include "core/shortlist/selector.h"

#include <algorithm>
#include <cmath>

#include "core/sparse/kernels.h"

namespace taxo::shortlist {
namespace {

constexpr std::size_t kMostOfAKind = 64;
constexpr float kLikely = -0.6F;
constexpr float kHopelessGap = 1.1F;

constexpr float kNameWeight = 0.3F;
constexpr float kPopularityWeight = 0.02F;
constexpr float kMeaningShare = 0.3F;
constexpr float kVoteWeight = 0.3F;
/// The node with the likest label gains this much, and the others less by their distance from it.
constexpr float kLikestLabelGain = 0.2F;

}  // namespace

Selector::Selector(const Taxonomy& taxonomy, const LabelStatistics& statistics)
    : taxonomy_(&taxonomy),
      leafHeadStarts_(taxonomy.size(), -INFINITY),
      innerHeadStarts_(taxonomy.size(), -INFINITY),
      opinions_(taxonomy.size()),
      isChosen_(taxonomy.size()) {
    for (NodeIndex node = 0; node < taxonomy.size(); ++node)
        (taxonomy.isLeaf(node) ? leafHeadStarts_ : innerHeadStarts_)[node] =
            kPopularityWeight * std::log1p(static_cast<float>(statistics.counts.inBranch[node]));
}

const NodeSet& Selector::select(const sparse::Reader& reader, const Meaning& meaning) {
    gatherOpinions(reader, meaning);
    chosen_.clear();
    pick(leafHeadStarts_, 5, 10);
    pick(innerHeadStarts_, 1, 5);
    for (const NodeIndex node : chosen_) isChosen_[node] = false;
    std::ranges::sort(chosen_);
    return chosen_;
}

void Selector::gatherOpinions(const sparse::Reader& reader, const Meaning& meaning) {
    const auto margins = reader.margins();
    reader.marginsWithCoverage(opinions_, kNameWeight);
    if (meaning.empty()) return;
    const float bestCosine = std::ranges::max(meaning.labelCosines);
    for (NodeIndex node = 0; node < taxonomy_->size(); ++node)
        opinions_[node] += kMeaningShare * (meaning.margins[node] - margins[node]) +
                           kVoteWeight * meaning.votes[node] + kLikestLabelGain -
                           (bestCosine - meaning.labelCosines[node]);
}

/// Takes the `usual` best, but more where more are likely, and fewer where one is far ahead.
void Selector::pick(const std::vector<float>& headStarts, std::size_t fewest, std::size_t usual) {
    best_.clear();
    float bar = -INFINITY;
    const auto next = [&](std::size_t start) {
        return sparse::firstAbove(opinions_, headStarts.data(), start, bar);
    };
    for (std::size_t node = next(0); node < opinions_.size(); node = next(node + 1)) {
        const float rank = opinions_[node] + headStarts[node];
        std::size_t place = best_.size();
        best_.emplace_back();
        for (; place > 0 && best_[place - 1].rank < rank; --place) best_[place] = best_[place - 1];
        best_[place] = {rank, static_cast<NodeIndex>(node)};
        if (best_.size() > kMostOfAKind || (best_.size() > usual && best_.back().rank < kLikely))
            best_.pop_back();
        if (best_.size() >= usual)
            bar = best_.size() == kMostOfAKind ? best_.back().rank : std::min(best_.back().rank, kLikely);
    }
    for (std::size_t place = 0; place < best_.size(); ++place) {
        if (place >= fewest && best_[place].rank < std::min(kLikely, best_.front().rank - kHopelessGap))
            break;
        for (NodeIndex node = best_[place].node; node != kRoot && !isChosen_[node];
             node = taxonomy_->parent(node)) {
            isChosen_[node] = true;
            chosen_.push_back(node);
        }
    }
}

}  // namespace taxo::shortlist
