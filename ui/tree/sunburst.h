#pragma once

#include <QPainterPath>

#include "ui/tree/tree_view.h"

namespace taxo::ui {

/// The tree as rings around a centre, with angles by the number of labelled texts. A double click or Space
/// makes a node the centre, and a click on the centre goes back up.
class Sunburst : public TreeView {
    Q_OBJECT
public:
    explicit Sunburst(Session& session);

    std::optional<NodeIndex> nodeAt(const QPointF& point) const override;
    std::optional<QPointF> placeOf(NodeIndex node) const override;
    void reveal(NodeIndex node) override;
    void fit() override { centreOn(kRoot); }

protected:
    void rebuild(bool newTree) override;
    void paintTree(QPainter& painter) override;
    void resizeEvent(QResizeEvent* /*event*/) override {
        if (upToDate()) rebuild(false);
    }
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Sector {
        NodeIndex node;
        int ring;     ///< From 1.
        double from;  ///< In degrees, clockwise from the top.
        double span;
    };

    NodeIndex centre() const { return taxonomy().find(centre_).value_or(kRoot); }
    void centreOn(NodeIndex node);
    void divide(const Sector& whole);
    QPointF middle() const;
    double radiusOf(double ring) const;
    QPainterPath outlineOf(const Sector& sector) const;
    void paintName(QPainter& painter, const Sector& sector, const std::optional<NodeValue>& value) const;

    NodeId centre_ = kRootId;
    std::vector<Sector> sectors_;
    int rings_ = 1;
};

}  // namespace taxo::ui
