#pragma once

#include <map>
#include <set>

#include "core/prediction/scores.h"

namespace taxo::ui {

/// Which nodes the canvas shows. It keeps ids, so folds outlast edits of the tree.
class Folding {
public:
    using Size = std::function<std::int64_t(NodeIndex)>;

    void open(NodeId node);
    void close(NodeId node) { limits_[node] = 0; }
    /// Several times as many of the node's children as are `shown` now.
    void showMore(NodeId node, std::size_t shown);
    void setAll(bool open);
    /// Opens the largest branch all the way down, after as many whole levels as are easily taken in.
    void openOverview(const Taxonomy& taxonomy, const Size& size);

    /// The largest children of an open node, and any that are among `kept`, in the tree's order.
    NodeSet shownChildren(const Taxonomy& taxonomy, NodeIndex parent, const NodeSet& kept,
                          const Size& size) const;

private:
    int limitOf(NodeId node) const;

    std::map<NodeId, int> limits_;
    bool allOpen_ = false;
};

/// What is worth showing for one text: the `needed` nodes, the likely ones, and the runner-up at each turn of
/// the needed paths, with their ancestors.
NodeSet likelyNodes(const Taxonomy& taxonomy, const Scores& scores, const NodeSet& needed);

}  // namespace taxo::ui
