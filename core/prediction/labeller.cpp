#include "core/prediction/labeller.h"

#include <algorithm>
#include <map>

namespace taxo {

Labeller::Labeller(std::shared_ptr<const Taxonomy> model, std::shared_ptr<const Taxonomy> today,
                   DecisionRule rule, const Successors& successors)
    : model_(std::move(model)),
      today_(std::move(today)),
      rule_(std::move(rule)),
      matches_(matchNodes(*model_, *today_, successors)) {
    for (NodeIndex node = 0; node < model_->size() && sameTree_; ++node)
        sameTree_ = matches_[node] == node && today_->parent(node) == model_->parent(node);
}

Prediction Labeller::label(Scores scores) const {
    NodeSet labels = decode(*model_, scores, rule_);
    if (sameTree_) return {std::move(labels), std::move(scores)};
    NodeSet survivors;
    for (NodeIndex node : labels) {
        while (node != kRoot && !matches_[node]) node = model_->parent(node);
        if (node != kRoot) survivors.push_back(*matches_[node]);
    }
    return {today_->deepest(std::move(survivors)), translate(scores)};
}

Scores Labeller::translate(const Scores& scores) const {
    std::map<NodeIndex, float> merged;
    const auto raise = [&](NodeIndex node, float probability) {
        merged[node] = std::max(merged[node], probability);
    };
    for (const auto& [node, probability] : scores) {
        if (!matches_[node]) continue;
        raise(*matches_[node], probability);
        // A node that has moved lifts its new ancestors, so that no child exceeds its parent.
        const NodeIndex oldParent = model_->parent(node);
        if (oldParent != kRoot && matches_[oldParent] == today_->parent(*matches_[node])) continue;
        for (const NodeIndex ancestor : today_->lineage(*matches_[node])) raise(ancestor, probability);
    }
    Scores result;
    for (const auto& [node, probability] : merged) result.push_back({node, probability});
    return result;
}

}  // namespace taxo
