#pragma once

#include <QWidget>

#include "ui/session/session.h"
#include "ui/tree/colouring.h"

namespace taxo::ui {

/// How a node stands to the focused text.
enum class Mark { None, Both, PredictedOnly, LabelledOnly };

void paintMark(QPainter& painter, const QPointF& centre, Mark mark, const QColor& colour);

/// What the canvas and the sunburst share: colours, the legend, tooltips, menus, keys and dragging a node.
class TreeView : public QWidget {
    Q_OBJECT
public:
    explicit TreeView(Session& session);

    /// Takes in the session's tree as it is now. `showsText`: the colours are those of the focused text.
    void present(Colouring colouring, bool showsText);
    const Colouring& colouring() const { return colouring_; }
    Mark markOf(NodeIndex node) const;

    virtual std::optional<NodeIndex> nodeAt(const QPointF& point) const = 0;
    /// Where a node is in the widget, if it is shown.
    virtual std::optional<QPointF> placeOf(NodeIndex node) const = 0;
    virtual void reveal(NodeIndex node) = 0;
    virtual void fit() = 0;

signals:
    void nodeClicked(taxo::NodeIndex node);

protected:
    static constexpr int kLegendHeight = 46;

    virtual void rebuild(bool newTree) = 0;
    virtual void paintTree(QPainter& painter) = 0;
    virtual void paintOverlay(QPainter& /*painter*/) {}
    /// The node that an arrow key up (-1) or down (1) leads to.
    virtual std::optional<NodeIndex> beside(NodeIndex node, int by) const;
    virtual void fillMenu(QMenu& /*menu*/, NodeIndex /*node*/) {}

    Session& session() const { return session_; }
    const Taxonomy& taxonomy() const { return *taxonomy_; }
    /// False while hidden, from a change of the tree until the next `present`.
    bool upToDate() const { return taxonomy_ == session_.state().taxonomy; }
    bool showsText() const { return showsText_; }
    std::optional<NodeIndex> currentNode() const;
    std::optional<NodeIndex> pointedNode() const { return pointed_; }
    bool pressedOnNode() const { return pressed_.has_value(); }
    QColor fillOf(const std::optional<NodeValue>& value) const;
    static QBrush hatching();

    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QString describe(NodeIndex node) const;
    void paintLegend(QPainter& painter) const;
    void paintDragged(QPainter& painter) const;

    Session& session_;
    std::shared_ptr<const Taxonomy> taxonomy_;
    Colouring colouring_;
    bool showsText_ = false;
    std::optional<NodeSet> labelled_;
    NodeSet predicted_;
    std::optional<NodeIndex> pointed_;
    std::optional<NodeIndex> pressed_;
    QPointF pressedAt_;
    std::optional<QPointF> draggedTo_;
};

}  // namespace taxo::ui
