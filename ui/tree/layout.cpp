#include "ui/tree/layout.h"

namespace taxo::ui {
namespace {

constexpr double kNodeHeight = 30;
constexpr double kMoreHeight = 22;
constexpr double kLeastWidth = 124;
constexpr double kMostWidth = 250;
constexpr std::size_t kMeasuredInColumn = 80;

}  // namespace

TreeLayout::TreeLayout(const Taxonomy& taxonomy, const Children& shownChildren, const Width& width,
                       double spacing)
    : spacing_(spacing) {
    placeChildren(taxonomy, shownChildren, -1, 0);
    placeColumns(width);
}

int TreeLayout::add(Box box, double centre) {
    if (box.column == std::ssize(columns_)) columns_.emplace_back();
    std::vector<int>& column = columns_[box.column];
    const double height = box.isNode() ? kNodeHeight : kMoreHeight;
    double top = centre - height / 2;
    if (!column.empty()) {
        const Box& above = boxes_[column.back()];
        top = std::max(top, above.rect.bottom() + (above.parent == box.parent ? spacing_ : 2 * spacing_));
    }
    box.rect = QRectF(0, top, 0, height);
    box.row = static_cast<int>(column.size());
    const int index = static_cast<int>(boxes_.size());
    if (box.isNode()) boxOfNode_[box.node] = index;
    column.push_back(index);
    boxes_.push_back(box);
    return index;
}

// Children centre on their parent where their column has room. Where it hasn't, the parent follows them down.
void TreeLayout::placeChildren(const Taxonomy& taxonomy, const Children& shownChildren, int parent,
                               double centre) {
    const NodeIndex node = parent < 0 ? kRoot : boxes_[parent].node;
    const NodeSet children = shownChildren(node);
    if (children.empty()) return;
    const int column = parent < 0 ? 0 : boxes_[parent].column + 1;
    const double first = centre - static_cast<double>(children.size() - 1) * (kNodeHeight + spacing_) / 2;
    std::vector<int> placed;
    for (const NodeIndex child : children) {
        placed.push_back(add({.node = child, .parent = parent, .column = column}, first));
        placeChildren(taxonomy, shownChildren, placed.back(), boxes_[placed.back()].rect.center().y());
    }
    for (std::size_t place = placed.size() - 1; place-- > 0;)
        if (Box& box = boxes_[placed[place]]; !box.hasShownChildren)
            box.rect.moveBottom(boxes_[placed[place + 1]].rect.top() - spacing_);
    if (const int hidden = static_cast<int>(taxonomy.children(node).size() - children.size()))
        add({.node = node, .hidden = hidden, .parent = parent, .column = column}, first);
    if (parent < 0) return;
    boxes_[parent].hasShownChildren = true;
    boxes_[parent].rect.moveCenter(
        {0, (boxes_[placed.front()].rect.top() + boxes_[placed.back()].rect.bottom()) / 2});
}

void TreeLayout::placeColumns(const Width& width) {
    double left = 0;
    for (const std::vector<int>& column : columns_) {
        double widest = kLeastWidth;
        for (std::size_t row = 0; row < column.size(); row += column.size() / kMeasuredInColumn + 1)
            widest = std::max(widest, std::min(width(boxes_[column[row]]), kMostWidth));
        for (const int index : column) {
            QRectF& rect = boxes_[index].rect;
            rect = QRectF(left, std::round(rect.top()), std::ceil(widest), rect.height());
        }
        bounds_ |= boxes_[column.front()].rect | boxes_[column.back()].rect;
        left += std::ceil(widest) + kGap;
    }
}

const Box* TreeLayout::boxOf(NodeIndex node) const {
    const auto found = boxOfNode_.find(node);
    return found == boxOfNode_.end() ? nullptr : &boxes_[found->second];
}

const Box* TreeLayout::boxAt(const QPointF& point) const {
    const auto found = boxesIn(QRectF(point, point));
    return found.empty() ? nullptr : found.front();
}

const Box* TreeLayout::neighbour(const Box& box, int by) const {
    const std::vector<int>& column = columns_[box.column];
    for (int row = box.row + by; row >= 0 && row < std::ssize(column); row += by)
        if (boxes_[column[row]].isNode()) return &boxes_[column[row]];
    return nullptr;
}

std::vector<const Box*> TreeLayout::boxesIn(const QRectF& area) const {
    std::vector<const Box*> found;
    for (const std::vector<int>& column : columns_) {
        const QRectF& sample = boxes_[column.front()].rect;
        if (sample.right() < area.left() || sample.left() > area.right()) continue;
        auto index = std::ranges::lower_bound(column, area.top(), {},
                                              [this](int box) { return boxes_[box].rect.bottom(); });
        for (; index != column.end() && boxes_[*index].rect.top() <= area.bottom(); ++index)
            found.push_back(&boxes_[*index]);
    }
    return found;
}

}  // namespace taxo::ui
