#pragma once

#include "core/evaluation/losses.h"
#include "ui/tree/folding.h"
#include "ui/tree/layout.h"
#include "ui/tree/tree_view.h"

namespace taxo::ui {

enum class EdgeMeasure { Prior, Down, Up, Difference, None };

/// The tree as boxes and edges, to pan, zoom and fold. A frame costs only what is in sight.
class Canvas : public TreeView {
    Q_OBJECT
public:
    static constexpr double kZoomStep = 1.2;

    explicit Canvas(Session& session);

    std::optional<NodeIndex> nodeAt(const QPointF& point) const override;
    std::optional<QPointF> placeOf(NodeIndex node) const override;
    void reveal(NodeIndex node) override;
    void fit() override;

    void setEdgeMeasure(EdgeMeasure measure);
    /// What the edge from the node's parent shows.
    std::optional<float> edgeValue(NodeIndex node) const;
    void toggle(NodeIndex node);
    void unfoldAll(bool open);
    void pan(const QPointF& by);
    void zoomBy(double factor) { zoomAt(factor, rect().center()); }
    double zoom() const { return zoom_; }
    const TreeLayout& treeLayout() const { return layout_; }

    /// One of the selected node's main confusions.
    struct Arc {
        Loss loss;
        QPointF from;
        QPointF to;
        double reach = 0;

        QPointF tip() const { return {from.x() / 8 + to.x() / 8 + reach * 3 / 4, (from.y() + to.y()) / 2}; }
    };
    const std::vector<Arc>& arcs() const { return arcs_; }
    QPointF toWidget(const QPointF& point) const { return point * zoom_ + offset_; }

protected:
    void rebuild(bool newTree) override;
    void paintTree(QPainter& painter) override;
    /// The minimap.
    void paintOverlay(QPainter& painter) override;
    std::optional<NodeIndex> beside(NodeIndex node, int by) const override;
    void fillMenu(QMenu& menu, NodeIndex node) override;

    bool event(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

    void keyPressEvent(QKeyEvent* event) override;

private:
    // canvas.cpp
    Folding& folding() { return showsText() ? textFolding_ : folding_; }
    Folding::Size sizes() const;
    NodeSet keptNodes() const;
    void arrange();
    void arrangeAround(NodeIndex anchor);
    void bringChildrenIntoView(NodeIndex node);
    void findConfusions();
    void placeArcs();
    // canvas_view.cpp
    QPointF toScene(const QPointF& point) const { return (point - offset_) / zoom_; }
    QRectF stage() const;
    QRectF content() const;
    void frame(double leastZoom);
    void bringIntoView(const QRectF& area);
    void zoomAt(double factor, const QPointF& point);
    /// Empty while it would hide a node of a tree that is all in sight anyway.
    QRectF minimapArea() const;
    QTransform toMinimap() const;
    bool press(const QPointF& point);
    // canvas_painting.cpp
    static QPointF handleOf(const Box& box) { return {box.rect.right() + 9, box.rect.center().y()}; }
    double widthOf(const Box& box) const;
    QString moreText(const Box& box) const;
    void paintEdge(QPainter& painter, const Box& box) const;
    void paintNode(QPainter& painter, const Box& box) const;
    void paintHandle(QPainter& painter, const Box& box) const;
    void paintMore(QPainter& painter, const Box& box) const;
    void paintArc(QPainter& painter, const Arc& arc) const;
    void paintCount(QPainter& painter, const Arc& arc) const;

    Folding folding_;
    Folding textFolding_;  ///< What was opened by hand for the focused text.
    std::string foldedText_;
    std::set<NodeId> closed_;  ///< Folded by hand, though they hold a node that would be kept.
    bool wasShowingText_ = false;
    bool overview_ = true;  ///< The largest branch is open while no node is selected.
    TreeLayout layout_;
    EdgeMeasure edgeMeasure_ = EdgeMeasure::Prior;

    Reader confusionReader_;
    std::pair<std::weak_ptr<const Verdict>, std::optional<NodeIndex>> confusionsFor_;
    std::vector<Loss> confusions_;
    std::vector<Arc> arcs_;

    double zoom_ = 1;
    QPointF offset_;
    bool framed_ = true;  ///< The view follows the content, until the user moves it.
    std::optional<QPointF> grabbedAt_;
    bool onMinimap_ = false;
};

}  // namespace taxo::ui
