#include "core/ranker/scorer.h"

#include <ATen/ATen.h>

namespace taxo::ranker {
namespace {

/// The leaf stays the likeliest, and its ancestors stay at least as likely as it.
void recalibrateLikeliestLeaf(const Taxonomy& taxonomy, const shortlist::Calibration& line, Scores& scores) {
    const Score* const found = likeliestLeaf(taxonomy, scores);
    if (!found) return;
    const Score leaf = *found;
    float probability = shortlist::sigmoid(line(shortlist::logitOf(leaf.probability)));
    for (const Score& other : scores)
        if (other.node != leaf.node && taxonomy.isLeaf(other.node))
            probability = std::max(probability, std::midpoint(other.probability, leaf.probability));
    for (Score& score : scores)
        if (taxonomy.inBranch(leaf.node, score.node))
            score.probability =
                score.node == leaf.node ? probability : std::max(score.probability, probability);
}

}  // namespace

const Score* likeliestLeaf(const Taxonomy& taxonomy, const Scores& scores) {
    const Score* best = nullptr;
    for (const Score& score : scores)
        if (taxonomy.isLeaf(score.node) && (!best || score.probability > best->probability)) best = &score;
    return best;
}

std::vector<float> Scorer::logits(const shortlist::Shortlists& lists, const model::Pass& pass) const {
    const c10::InferenceMode inference;
    const at::Tensor raw = head.logits(HeadBatch(lists), pass);
    std::vector<float> logits(raw.const_data_ptr<float>(), raw.const_data_ptr<float>() + lists.rowCount());
    for (std::size_t row = 0; row < logits.size(); ++row)
        logits[row] = calibration(lists.nodes.items[row])(logits[row]);
    return logits;
}

std::vector<Scores> Scorer::scores(const shortlist::Shortlists& lists) const {
    const std::vector<float> rows = logits(lists);
    std::vector<Scores> all(lists.textCount());
    for (std::size_t text = 0; text < all.size(); ++text) {
        const std::size_t first = lists.nodes.start(text);
        Scores& scores = all[text];
        scores.reserve(lists.nodes[text].size());
        for (std::size_t row = first; row < lists.nodes.ends[text]; ++row) {
            const int parent = lists.parentRows[row];
            const float own = lists.trust[text] * shortlist::sigmoid(rows[row]);
            scores.push_back({lists.nodes.items[row],
                              parent < 0 ? own : std::min(own, scores[parent - first].probability)});
        }
        if (lists.trust[text] == 1) recalibrateLikeliestLeaf(*taxonomy, ofLikeliestLeaf, scores);
    }
    return all;
}

}  // namespace taxo::ranker
