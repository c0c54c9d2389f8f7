#pragma once

#include <map>
#include <set>

#include "core/evaluation/losses.h"

namespace taxo {

/// Labels against predictions. A folded node stands for its whole branch. An unfolded one stands for itself,
/// and is followed by its children. A text counts once in each cell that one of its pairings falls in.
class ConfusionMatrix {
public:
    /// A row, and the column of the same number. Branches that no text touches have none.
    struct Line {
        NodeIndex node = kRoot;  ///< kRoot, which comes last, is "no label".
        bool unfolded = false;
        Amount labelled;
    };
    using Cells = std::map<std::pair<int, int>, Amount>;

    ConfusionMatrix(const HeldOut& cases, const std::set<NodeId>& unfolded);

    const Taxonomy& taxonomy() const { return *taxonomy_; }
    const std::vector<Line>& lines() const { return lines_; }
    Amount cell(int row, int column) const;
    Confusion confusion(int row, int column) const { return {place(row), place(column)}; }

private:
    Place place(int line) const;

    std::shared_ptr<const Taxonomy> taxonomy_;
    std::vector<Line> lines_;
    Cells cells_;
};

}  // namespace taxo
