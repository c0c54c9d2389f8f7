#include "core/evaluation/matrix.h"

#include <algorithm>

namespace taxo {
namespace {

std::vector<bool> touchedBranches(const HeldOut& cases) {
    std::vector<bool> touched(cases.taxonomy().size());
    for (const Case& text : cases)
        for (const auto side : {text.labelled, text.predicted})
            for (NodeIndex node : side)
                for (; node != kRoot && !touched[node]; node = cases.taxonomy().parent(node))
                    touched[node] = true;
    return touched;
}

}  // namespace

ConfusionMatrix::ConfusionMatrix(const HeldOut& cases, const std::set<NodeId>& unfolded)
    : taxonomy_(cases.sharedTaxonomy()) {
    const Taxonomy& tree = *taxonomy_;
    const std::vector<bool> touched = touchedBranches(cases);
    std::vector<int> lineOfNode(tree.size());
    for (NodeIndex node = 0, end = 0; node < tree.size(); node = end) {
        const bool open = touched[node] && !tree.isLeaf(node) && unfolded.contains(tree.id(node));
        end = open ? node + 1 : tree.branchEnd(node);
        if (!touched[node]) continue;
        std::fill(lineOfNode.begin() + node, lineOfNode.begin() + end, std::ssize(lines_));
        lines_.push_back({node, open});
    }
    const int none = std::ssize(lines_);
    lines_.emplace_back();
    const auto lineOf = [&](NodeIndex node) { return node == kRoot ? none : lineOfNode[node]; };
    std::vector<std::pair<int, int>> places;
    for (const Case& text : cases) {
        places.clear();
        for (const Pairing pairing : pairLabels(tree, text.labelled, text.predicted))
            places.emplace_back(lineOf(pairing.labelled), lineOf(pairing.predicted));
        std::ranges::sort(places);
        for (std::size_t i = 0; i < places.size(); ++i) {
            if (i == 0 || places[i] != places[i - 1]) cells_[places[i]].add(text);
            if (i == 0 || places[i].first != places[i - 1].first) lines_[places[i].first].labelled.add(text);
        }
    }
}

Amount ConfusionMatrix::cell(int row, int column) const {
    const auto found = cells_.find({row, column});
    return found == cells_.end() ? Amount{} : found->second;
}

Place ConfusionMatrix::place(int line) const {
    return {taxonomy_->id(lines_[line].node), lines_[line].node != kRoot && !lines_[line].unfolded};
}

}  // namespace taxo
