#pragma once

#include <QRectF>

#include <functional>

#include "core/taxonomy/taxonomy.h"

namespace taxo::ui {

struct Box {
    NodeIndex node = kRoot;  ///< For a box that stands for hidden children, their parent.
    int hidden = 0;          ///< How many children it stands for; 0 for a node's own box.
    int parent = -1;         ///< The parent's box.
    int column = 0;
    int row = 0;  ///< Its place in the column.
    bool hasShownChildren = false;
    QRectF rect;

    bool isNode() const { return hidden == 0; }
};

/// Places the nodes in sight, a column for each level. Its cost is that of those nodes, whatever the tree's
/// size.
class TreeLayout {
public:
    using Children = std::function<NodeSet(NodeIndex parent)>;
    using Width = std::function<double(const Box&)>;
    static constexpr double kGap = 52;

    TreeLayout() = default;
    /// `spacing` lies between siblings, and twice as much between cousins.
    TreeLayout(const Taxonomy& taxonomy, const Children& shownChildren, const Width& width, double spacing);

    const std::vector<Box>& boxes() const { return boxes_; }
    QRectF bounds() const { return bounds_; }
    const Box* boxOf(NodeIndex node) const;
    const Box* boxAt(const QPointF& point) const;
    /// The next node's box up (-1) or down (1) in the same column.
    const Box* neighbour(const Box& box, int by) const;
    /// Those that touch the area, left to right and top to bottom.
    std::vector<const Box*> boxesIn(const QRectF& area) const;

private:
    int add(Box box, double centre);
    void placeChildren(const Taxonomy& taxonomy, const Children& shownChildren, int parent, double centre);
    void placeColumns(const Width& width);

    double spacing_ = 0;
    std::vector<Box> boxes_;
    std::vector<std::vector<int>> columns_;
    std::unordered_map<NodeIndex, int> boxOfNode_;
    QRectF bounds_;
};

}  // namespace taxo::ui
