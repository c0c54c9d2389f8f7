#include "ui/tree/folding.h"

namespace taxo::ui {
namespace {

constexpr int kChildrenAtFirst = 24;
constexpr std::size_t kRowsAtAGlance = 14;
constexpr float kLikely = 0.01F;
constexpr std::size_t kLikelyPaths = 6;

}  // namespace

int Folding::limitOf(NodeId node) const {
    const auto found = limits_.find(node);
    return found != limits_.end() ? found->second : allOpen_ ? kChildrenAtFirst : 0;
}

void Folding::open(NodeId node) {
    limits_[node] = std::max(limitOf(node), kChildrenAtFirst);
}

void Folding::showMore(NodeId node, std::size_t shown) {
    limits_[node] = std::max(static_cast<int>(shown) * 8, kChildrenAtFirst);
}

void Folding::setAll(bool open) {
    limits_.clear();
    allOpen_ = open;
    this->open(kRootId);
}

void Folding::openOverview(const Taxonomy& taxonomy, const Size& size) {
    for (NodeSet level{kRoot}; !level.empty();) {
        NodeSet below;
        for (const NodeIndex node : level)
            below.insert(below.end(), taxonomy.children(node).begin(), taxonomy.children(node).end());
        if (below.size() > kRowsAtAGlance) break;
        for (const NodeIndex node : level) open(taxonomy.id(node));
        level = std::move(below);
    }
    for (NodeIndex node = kRoot; !taxonomy.children(node).empty();) {
        open(taxonomy.id(node));
        node = std::ranges::max(taxonomy.children(node), {}, [&](NodeIndex child) {
            return std::pair(!taxonomy.isLeaf(child), size(child));
        });
    }
}

NodeSet Folding::shownChildren(const Taxonomy& taxonomy, NodeIndex parent, const NodeSet& kept,
                               const Size& size) const {
    const auto children = taxonomy.children(parent);
    const std::size_t limit = children.empty() ? 0 : limitOf(taxonomy.id(parent));
    NodeSet shown;
    if (limit > 0) shown.assign(children.begin(), children.end());
    // A box for a single hidden child would take as much room as the child.
    if (shown.size() > limit + 1) {
        std::ranges::nth_element(shown, shown.begin() + limit, {},
                                 [&](NodeIndex child) { return std::pair(-size(child), child); });
        shown.resize(limit);
    }
    for (auto node = std::ranges::upper_bound(kept, parent);
         node != kept.end() && *node < taxonomy.branchEnd(parent); ++node)
        if (taxonomy.parent(*node) == parent) shown.push_back(*node);
    std::ranges::sort(shown);
    shown.erase(std::ranges::unique(shown).begin(), shown.end());
    return shown;
}

NodeSet likelyNodes(const Taxonomy& taxonomy, const Scores& scores, const NodeSet& needed) {
    Scores ranked = scores;
    std::ranges::stable_sort(ranked, std::greater(), &Score::probability);
    const NodeSet paths = taxonomy.withAncestors(needed);
    NodeSet shown = paths;
    for (const Score& score : ranked) {
        if (score.probability < kLikely && !shown.empty()) break;
        NodeSet wider = shown;
        wider.push_back(score.node);
        wider = taxonomy.withAncestors(wider);
        if (taxonomy.deepest(wider).size() <= kLikelyPaths) shown = std::move(wider);
    }
    for (const NodeIndex node : paths) {
        const auto isSibling = [&](NodeIndex other) {
            return other != node && taxonomy.parent(other) == taxonomy.parent(node);
        };
        const auto runnerUp = std::ranges::find_if(ranked, isSibling, &Score::node);
        if (runnerUp != ranked.end() && std::ranges::none_of(shown, isSibling))
            shown.push_back(runnerUp->node);
    }
    return taxonomy.withAncestors(shown);
}

}  // namespace taxo::ui
