#include "core/prediction/scores.h"

#include <algorithm>
#include <array>
#include <ranges>

namespace taxo {
namespace {

bool likelier(const Score& a, const Score& b) {
    return a.probability != b.probability ? a.probability > b.probability : a.node < b.node;
}

/// The likeliest few of the scores that it is shown.
class Podium {
public:
    void offer(Score score) {
        if (!likelier(score, places_.back())) return;
        for (Score& place : places_)
            if (likelier(score, place)) std::swap(score, place);
    }
    bool holds(const Score& score) const { return !likelier(places_.back(), score); }

private:
    static constexpr Score kNobody{0, -1};
    std::array<Score, 5> places_{kNobody, kNobody, kNobody, kNobody, kNobody};
};

}  // namespace

float probabilityOf(std::span<const Score> scores, NodeIndex node) {
    const auto found = std::ranges::lower_bound(scores, node, {}, &Score::node);
    return found != scores.end() && found->node == node ? found->probability : 0.0F;
}

float confidence(const Prediction& prediction) {
    float best = 0;
    for (const NodeIndex label : prediction.labels)
        best = std::max(best, probabilityOf(prediction.scores, label));
    return best;
}

Scores pruned(const Taxonomy& taxonomy, const Scores& scores) {
    Podium nodes;
    Podium leaves;
    for (const Score& score : scores) {
        nodes.offer(score);
        if (taxonomy.isLeaf(score.node)) leaves.offer(score);
    }
    Scores kept;
    kept.reserve(16);
    // Going backwards, a node is the ancestor of a kept one only if it is that of the last.
    for (const Score& score : scores | std::views::reverse)
        if (score.probability >= kNegligible || nodes.holds(score) ||
            (taxonomy.isLeaf(score.node) && leaves.holds(score)) ||
            (!kept.empty() && taxonomy.inBranch(kept.back().node, score.node)))
            kept.push_back(score);
    std::ranges::reverse(kept);
    return kept;
}

std::vector<Score> suggestions(const Taxonomy& taxonomy, const Prediction& prediction, std::size_t count) {
    std::vector<Score> result;
    for (const Score& score : prediction.scores)
        if (taxonomy.isLeaf(score.node) || std::ranges::binary_search(prediction.labels, score.node))
            result.push_back(score);
    std::ranges::sort(result, likelier);
    result.resize(std::min(count, result.size()));
    return result;
}

}  // namespace taxo
