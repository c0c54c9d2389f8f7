#include "core/prediction/scores.h"

#include <algorithm>

namespace taxo {
namespace {

constexpr float kNegligible = 0.01F;
constexpr std::size_t kAlwaysKept = 5;

void keepBest(std::vector<Score>& scores, std::size_t count) {
    const auto end = scores.begin() + static_cast<std::ptrdiff_t>(std::min(count, scores.size()));
    std::partial_sort(scores.begin(), end, scores.end(), [](const Score& a, const Score& b) {
        return a.probability != b.probability ? a.probability > b.probability : a.node < b.node;
    });
    scores.erase(end, scores.end());
}

}  // namespace

float probabilityOf(const Scores& scores, NodeIndex node) {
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
    NodeSet kept;
    std::vector<Score> best = scores;
    std::vector<Score> leaves;
    for (const Score& score : scores) {
        if (score.probability >= kNegligible) kept.push_back(score.node);
        if (taxonomy.isLeaf(score.node)) leaves.push_back(score);
    }
    for (auto* group : {&best, &leaves}) {
        keepBest(*group, kAlwaysKept);
        for (const Score& score : *group) kept.push_back(score.node);
    }
    Scores result;
    for (const NodeIndex node : taxonomy.withAncestors(kept))
        result.push_back({node, probabilityOf(scores, node)});
    return result;
}

std::vector<Score> suggestions(const Taxonomy& taxonomy, const Prediction& prediction, std::size_t count) {
    std::vector<Score> result;
    for (const Score& score : prediction.scores)
        if (taxonomy.isLeaf(score.node) || std::ranges::binary_search(prediction.labels, score.node))
            result.push_back(score);
    keepBest(result, count);
    return result;
}

}  // namespace taxo
