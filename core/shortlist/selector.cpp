#include "core/shortlist/selector.h"

#include <algorithm>
#include <cmath>

namespace taxo::shortlist {
namespace {

constexpr std::size_t kMostOfAKind = 64;
constexpr float kLikely = -0.6F;
constexpr float kHopelessGap = 1.1F;
constexpr float kName = 0.3F;
constexpr float kPop = 0.02F;
constexpr float kM1 = 0.4F, kM2 = 0.5F, kM3 = 0.3F;
constexpr std::size_t kLeaves = 10;

}  // namespace

Selector::Selector(const Taxonomy& taxonomy, const LabelStatistics& statistics)
    : taxonomy_(&taxonomy), opinions_(taxonomy.size()), isChosen_(taxonomy.size()) {
    for (NodeIndex node = 0; node < taxonomy.size(); ++node) {
        (taxonomy.isLeaf(node) ? leaves_ : innerNodes_).push_back(node);
        popularity_.push_back(kPop * std::log1p(static_cast<float>(statistics.counts.inBranch[node])));
    }
}

const NodeSet& Selector::select(const sparse::Reader& reader, const Meaning& meaning) {
    gatherOpinions(reader, meaning);
    chosen_.clear();
    pick(leaves_, 5, kLeaves);
    pick(innerNodes_, 1, 5);
    for (const NodeIndex node : chosen_) isChosen_[node] = false;
    std::ranges::sort(chosen_);
    return chosen_;
}

void Selector::gatherOpinions(const sparse::Reader& reader, const Meaning& meaning) {
    const auto margins = reader.margins();
    for (NodeIndex node = 0; node < taxonomy_->size(); ++node)
        opinions_[node] = margins[node] + kName * std::min(reader.nameCoverage(node), 1.0F);
    if (meaning.empty()) return;
    const float bestCosine = std::ranges::max(meaning.labelCosines);
    for (NodeIndex node = 0; node < taxonomy_->size(); ++node)
        opinions_[node] += kM1 * (meaning.margins[node] - margins[node]) +
                           kM2 * (meaning.labelCosines[node] - bestCosine + 0.3F) + kM3 * meaning.votes[node];
}

/// Takes the `usual` best, but more where more are likely, and fewer where one is far ahead.
void Selector::pick(std::span<const NodeIndex> nodes, std::size_t fewest, std::size_t usual) {
    best_.clear();
    float bar = -INFINITY;
    for (const NodeIndex node : nodes) {
        const NodeIndex parent = taxonomy_->parent(node);
        const float above = parent == kRoot ? 0 : 0.2F * (std::min(opinions_[parent], 0.0F) + 0.5F);
        const float rank = opinions_[node] + above + popularity_[node];
        if (rank <= bar) continue;
        std::size_t place = best_.size();
        best_.emplace_back();
        for (; place > 0 && best_[place - 1].rank < rank; --place) best_[place] = best_[place - 1];
        best_[place] = {rank, node};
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
